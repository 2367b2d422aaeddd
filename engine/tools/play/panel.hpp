// What is playing, as text.
#pragma once

#include <string>
#include <vector>

#include "play/card_feed.hpp"
#include "play/control_surface.hpp"
#include "play/score_follower.hpp"

namespace crosstown::tools {

struct Panel {
  std::string title;
  /// Such as the count of voices.
  std::string effort;
  const Whereabouts& now;
  const std::map<std::string, mixer::Meter>& meters;
  const ControlSurface& controls;
  bool is_paused;
  /// In the files, with a line for each. Empty if they are right.
  std::string_view mistake;
  /// The lines that name the keys.
  std::vector<std::string> help;

  static constexpr const char* comfort = "the last good version plays on";

  /// For a terminal with room for so many lines, of so many columns.
  std::vector<std::string> lines(int most, int width) const;
  /// For a log, once a bar.
  std::string plain_line() const;
};

/// In red, broken between words where that is possible, and in a third of the terminal's lines.
std::vector<std::string> error_lines(std::string_view errors, int most, std::size_t width);

}  // namespace crosstown::tools
