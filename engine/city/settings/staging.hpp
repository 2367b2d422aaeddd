// What a designer can stage by hand: a map drawn as text, and timed commands.
#pragma once

#include <optional>

#include "city/settings/grid.hpp"
#include "core/declaration.hpp"
#include "core/error.hpp"
#include "core/settings.hpp"

namespace crosstown::city {

struct Drawing {
  /// All of one length, and of known marks.
  std::vector<std::string> rows;
  Place place;

  Area area() const { return {{}, static_cast<int>(rows.front().size()), static_cast<int>(rows.size())}; }
  char operator[](Tile tile) const { return rows[tile.y][tile.x]; }
};

/// In the order of Ground.
inline constexpr std::string_view ground_marks = ".~^*=S";
inline constexpr char light_mark = '+';
inline constexpr char roundabout_mark = 'O';
constexpr bool is_road_mark(char mark) {
  return mark == '#' || mark == light_mark || mark == roundabout_mark;
}

constexpr bool is_letter_from(char first, char mark) {
  return mark >= first && mark < first + limits::groups;
}
constexpr bool is_rail_line(std::string_view row) {
  return row.find_first_of("=S") != std::string_view::npos;
}

/// Throws an Error that gives the row and column of a fault.
Drawing parse_drawing(std::string_view text);
std::string row_and_column(Tile tile);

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

void read(const Field& field, Tile& tile);
void describe(Tile tile, Declaration& key);
void read(const Field& field, Drawing& drawing);
void describe(const Drawing& drawing, Declaration& key);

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
    key("at", at, "When, in listening time.", Range{0, 86'400});
    key("do", deed, "What to do.");
    key("tile", tile, "Where, as [x, y].");
    key("to", to, "The far end of a road or motorway, or the end of a building's driveway.");
    key("group", group, "The colour group of a building.", Range{0, limits::groups - 1, "from 0"});
    key("count", count, "How many requests to add.", Range{1, 1000, "requests"});
    key("view", view, "How much of the playable width and height the camera shows.", Range{0.1, 2});
  }
};

/// Sorts them by time. An empty list undoes what a base has set.
void read(const Field& field, std::vector<StagedCommand>& commands);

}  // namespace crosstown::city
