// What must be known before the first event: the map, the roads, the destinations, and where each trip goes.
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

/// Lays a map of tiles over the ground that the vehicles cover.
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

struct TownPlan {
  std::vector<events::Road> roads;
  /// The busiest comes first, and each id is its place in the list.
  std::vector<events::Destination> destinations;
  Table<TripId, events::DestinationId> goals;
  /// The number of the timestep after which its vehicle is not seen again.
  Table<TripId, std::int64_t> last_steps;
  int most_vehicles_at_once = 0;
  Micros length;
};

/// Makes one pass over the file.
TownPlan plan_town(const Excerpt& excerpt, const Projection& projection);

}  // namespace crosstown::sumo
