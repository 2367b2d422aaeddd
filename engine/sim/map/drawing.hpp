// A map drawn as text, a character a tile. docs/staging.md lists the marks.
#pragma once

#include "sim/buildings.hpp"
#include "sim/map/landscape.hpp"

namespace crosstown::sim {

/// Throws an Error that gives the row and column of a fault.
Drawing parse_drawing(std::string_view text);
std::string row_and_column(Tile tile);

Landscape landscape_of(const Drawing& drawing);

inline constexpr char light_mark = '+';
inline constexpr char roundabout_mark = 'O';
constexpr bool is_road_mark(char mark) {
  return mark == '#' || mark == light_mark || mark == roundabout_mark;
}

/// The building that a tile's mark stands for. Its doorstep is still to be chosen.
std::optional<Site> site_drawn_at(const Drawing& drawing, Tile tile);

}  // namespace crosstown::sim
