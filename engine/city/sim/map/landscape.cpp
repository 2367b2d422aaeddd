// The ground of a map before anything is built on it.
#include <algorithm>

#include "city/sim/map/land.hpp"

namespace crosstown::city::sim {
namespace {

// A river keeps its drift for a few rows, so that it bends and does not jitter.
void add_river(Landscape& ground, Area map, int width, Rng rng) {
  int x = rng.between(map.width / 5, map.width * 4 / 5);
  int drift = 0;
  for (int y = 0; y < map.height; ++y) {
    if (y % 3 == 0) drift = rng.between(-1, 1);
    const int next_x = std::clamp(x + (y % 2 == 0 ? drift : 0), 0, map.width - 1);
    for (int wet = std::min(x, next_x); wet < std::min(map.width, std::max(x, next_x) + width); ++wet)
      ground[{wet, y}] = Ground::water;
    x = next_x;
  }
}

void add_mountain(Landscape& ground, Area map, Rng rng) {
  Tile ridge = map.any_tile(rng);
  for (int left = rng.between(3, 7); left > 0; --left) {
    for (const Tile side : sides) {
      if (map.contains(ridge + side) && ground[ridge + side] == Ground::plain)
        ground[ridge + side] = Ground::mountain;
    }
    if (map.contains(ridge) && ground[ridge] == Ground::plain) ground[ridge] = Ground::mountain;
    ridge = ridge + rng.pick(sides);
  }
}

/// One place in each of `count` equal bands of the middle three fifths of `length`.
int place_in_band(int band, int count, int length, Rng& rng) {
  const int span = length * 3 / 5;
  return length / 5 + span * band / count + rng.between(0, std::max(0, span / count - 3));
}

void add_rails(Landscape& ground, Area map, const TrainSettings& trains, Rng rng) {
  for (int line = 0; line < trains.lines; ++line) {
    const int y = place_in_band(line, trains.lines, map.height, rng);
    for (int x = 0; x < map.width; ++x) ground[{x, y}] = Ground::rail;
    for (int station = 0; station < trains.stations; ++station)
      ground[{place_in_band(station, trains.stations, map.width, rng), y}] = Ground::station;
  }
}

// A character a tile. docs/composing/staging.md lists the marks.
Landscape drawn_landscape(const Drawing& drawing) {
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

}  // namespace

Landscape landscape_of(const GameSettings& settings, Seed seed) {
  if (settings.map.drawing) return drawn_landscape(*settings.map.drawing);
  const Area map = settings.map.area();
  Landscape ground(map);
  for (int river = 0; river < settings.map.rivers; ++river)
    add_river(ground, map, settings.map.river_width, Rng(seed, "river", river));
  for (int mountain = 0; mountain < settings.map.mountains; ++mountain)
    add_mountain(ground, map, Rng(seed, "mountain", mountain));
  Rng forest(seed, "trees");
  map.for_each_tile([&](Tile tile) {
    if (forest.chance(settings.map.trees) && ground[tile] == Ground::plain) ground[tile] = Ground::tree;
  });
  add_rails(ground, map, settings.trains, Rng(seed, "rails"));
  return ground;
}

}  // namespace crosstown::city::sim
