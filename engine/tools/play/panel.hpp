// What is playing, as text.
#pragma once

#include <string>
#include <vector>

#include "play/card_feed.hpp"
#include "play/control_surface.hpp"
#include "play/score_follower.hpp"

namespace crosstown::tools {

struct Panel {
  const scenario::Scenario& scenario;
  Seed seed;
  const Whereabouts& now;
  const CardFeed::Reading& reading;
  const ControlSurface& controls;
  bool is_paused;
  /// In the files, with a line for each. Empty if they are right.
  std::string_view mistake;

  static constexpr const char* comfort = "the last good version plays on";

  /// For a terminal with room for so many lines, of so many columns.
  std::vector<std::string> lines(int most, int width) const;
  /// For a log, once a bar.
  std::string plain_line() const;
};

}  // namespace crosstown::tools
