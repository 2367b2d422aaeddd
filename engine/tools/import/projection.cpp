#include "import/projection.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/maths.hpp"

namespace crosstown::sumo {
namespace {

/// Few enough that the report's map can be read, and enough to keep streets apart.
constexpr int longest_side_tiles = 64;
constexpr double smallest_tile_metres = 10;
constexpr double metres_per_degree = 111'195;

struct Coverage {
  static constexpr double endless = std::numeric_limits<double>::max();
  Position north_west{endless, -endless};
  Position south_east{-endless, endless};
  double units_moved = 0;
  double metres_driven = 0;

  void add(const Sighting& vehicle, Micros elapsed) {
    const Position at = vehicle.at;
    north_west = {std::min(north_west.east, at.east), std::max(north_west.north, at.north)};
    south_east = {std::max(south_east.east, at.east), std::min(south_east.north, at.north)};
    // In the mesoscopic model, a vehicle that stays in its place has a speed too.
    if (!vehicle.before || *vehicle.before == at) return;
    units_moved += std::abs(at.east - vehicle.before->east) + std::abs(at.north - vehicle.before->north);
    metres_driven += vehicle.metres_per_second * in_seconds(elapsed);
  }

  // No attribute names the unit. But speeds are always in metres, and a degree is very many of them.
  bool is_in_degrees() const {
    return units_moved * 1000 < metres_driven && north_west.north <= 90 && south_east.north >= -90;
  }
};

}  // namespace

int steps_between(Tile from, Tile to) {
  return std::max(std::abs(to.column - from.column), std::abs(to.row - from.row));
}

Projection::Projection(const Excerpt& excerpt) {
  Coverage coverage;
  read_timesteps(excerpt, [&](const Timestep& step) {
    for (const Sighting& vehicle : step.vehicles) coverage.add(vehicle, step.since_last);
  });
  north_west_ = coverage.north_west;
  south_east_ = coverage.south_east;
  if (coverage.is_in_degrees()) {
    const double latitude = (north_west_.north + south_east_.north) / 2;
    unit_ = {metres_per_degree * maths::cos(latitude * maths::two_pi / 360), metres_per_degree};
  }
  const double longest_metres = std::max((south_east_.east - north_west_.east) * unit_.east,
                                         (north_west_.north - south_east_.north) * unit_.north);
  metres_per_tile_ = std::max(smallest_tile_metres, longest_metres / (longest_side_tiles - 1));
}

events::Map Projection::map() const {
  const Tile last = tile(south_east_);
  return {last.column + 1, last.row + 1};
}

events::Point Projection::point(Position at) const {
  return {scaled(events::one_tile, (at.east - north_west_.east) * unit_.east / metres_per_tile_),
          scaled(events::one_tile, (north_west_.north - at.north) * unit_.north / metres_per_tile_)};
}

Tile Projection::tile(Position at) const {
  const auto nearest = [](events::MilliTiles distance) {
    return static_cast<int>((distance + events::one_tile / 2) / events::one_tile);
  };
  const events::Point exact = point(at);
  return {nearest(exact.x), nearest(exact.y)};
}

}  // namespace crosstown::sumo
