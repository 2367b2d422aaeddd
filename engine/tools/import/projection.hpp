// Lays a map of tiles over the ground that the vehicles cover.
#pragma once

#include "city/events/events.hpp"
#include "import/floating_cars.hpp"

namespace crosstown::sumo {

struct Tile {
  int column = 0;
  int row = 0;

  events::Point centre() const { return {events::one_tile * column, events::one_tile * row}; }
  friend auto operator<=>(Tile, Tile) = default;
};

/// With a diagonal step counted as one.
int steps_between(Tile from, Tile to);

class Projection {
 public:
  /// Makes one pass over the file.
  explicit Projection(const Excerpt& excerpt);

  events::Map map() const;
  double metres_per_tile() const { return metres_per_tile_; }
  events::Point point(Position at) const;
  Tile tile(Position at) const;

 private:
  Position north_west_;
  Position south_east_;
  /// The metres in one unit of each of the file's coordinates.
  Position unit_{1, 1};
  double metres_per_tile_ = 0;
};

}  // namespace crosstown::sumo
