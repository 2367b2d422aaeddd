// What a first pass without audio learns of a piece.
#pragma once

#include <set>
#include <tuple>

#include "render/render.hpp"

namespace crosstown::tools {

struct BarContents {
  std::int64_t notes = 0;
  /// Those that start a note in the bar.
  std::set<int> layers;
  std::set<std::string> instruments;
  /// Those in force at any of its notes.
  std::set<std::string> chords;
};

/// One instrument, playing for one colour group or for none, in one layer.
struct Player {
  int layer;
  std::string instrument;
  GroupId group;

  friend bool operator<(const Player& a, const Player& b) {
    return std::tie(a.layer, a.instrument, a.group) < std::tie(b.layer, b.instrument, b.group);
  }
};

struct Survey {
  Timeline timeline;
  std::set<Player> players;
  /// The whole bars before the ending. Empty, like `length`, if the pass stopped before then.
  std::vector<BarContents> bars;
  std::optional<Frames> length;

  Frames start_of(std::int64_t bar) const { return timeline.frame_at(timeline.bar_numbered(bar).start); }
};

bool needs_survey(const RenderRequest& request);
/// It goes only a little further than the request's last bar or time.
Survey survey_of(const RenderRequest& request);

}  // namespace crosstown::tools
