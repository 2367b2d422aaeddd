// What a designer can stage by hand: a map drawn as text, and timed commands.
#pragma once

#include <optional>

#include "core/error.hpp"
#include "core/keys.hpp"
#include "sim/grid.hpp"

namespace crosstown::sim {

struct Drawing {
  /// All of one length, and of known marks.
  std::vector<std::string> rows;
  Place place;

  Area area() const { return {{}, static_cast<int>(rows.front().size()), static_cast<int>(rows.size())}; }
  char operator[](Tile tile) const { return rows[tile.y][tile.x]; }
};

enum class Deed {
  road,
  remove,
  motorway,
  house,
  destination,
  light,
  roundabout,
  fell,
  request,
  expand,
  train,
  camera,
  pause,
  play,
  fast,
  menu,
  resume,
  night,
  day
};
constexpr auto names_of(Deed /*unused*/) {
  return name_array("road", "remove", "motorway", "house", "destination", "light", "roundabout", "fell",
                    "request", "expand", "train", "camera", "pause", "play", "fast", "menu", "resume",
                    "night", "day");
}

constexpr bool needs_tile(Deed deed) { return deed <= Deed::camera; }
constexpr bool needs_far_end(Deed deed) { return deed <= Deed::motorway; }

struct StagedCommand {
  Micros at;
  Deed deed = Deed::play;
  std::optional<Tile> tile;
  std::optional<Tile> to;
  int group = 0;
  int count = 1;
  Share view = whole_share;
  Place place;

  void keys(auto& key) {
    key("at", at, Range{0, 86'400});
    key("do", deed);
    key("tile", tile);
    key("to", to);
    key("group", group, Range{0, limits::groups - 1});
    key("count", count, Range{1, 1000});
    key("view", view, Range{0.1, 2});
  }
};

}  // namespace crosstown::sim
