// What must be known before the first event: the roads, the destinations, and where each trip is going.
#pragma once

#include "import/projection.hpp"

namespace crosstown::sumo {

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
