#include "city/sim/map/drawing.hpp"

namespace crosstown::city::sim {

Landscape landscape_of(const Drawing& drawing) {
  Landscape ground(drawing.area());
  for (int y = 0; y < drawing.area().height; ++y) {
    const Ground under_roads = is_rail_line(drawing.rows[y]) ? Ground::rail : Ground::plain;
    for (int x = 0; x < drawing.area().width; ++x) {
      const std::size_t kind = ground_marks.find(drawing[{x, y}]);
      ground[{x, y}] = kind == std::string_view::npos ? under_roads : static_cast<Ground>(kind);
    }
  }
  return ground;
}

std::optional<Site> site_drawn_at(const Drawing& drawing, Tile tile) {
  const char mark = drawing[tile];
  if (is_letter_from('a', mark)) return Site{BuildingKind::house, {mark - 'a'}, tile};
  if (is_letter_from('A', mark)) return Site{BuildingKind::destination, {mark - 'A'}, tile};
  return std::nullopt;
}

}  // namespace crosstown::city::sim
