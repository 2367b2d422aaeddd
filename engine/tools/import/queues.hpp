// Works out from speeds and lanes who is waiting, and for whom.
#pragma once

#include <map>

#include "city/events/events.hpp"
#include "import/floating_cars.hpp"

namespace crosstown::sumo {

class Queues {
 public:
  /// Takes each timestep in turn, and gives a state for each of its vehicles.
  std::vector<events::CarState> states_in(const Timestep& step);

 private:
  /// What a vehicle has done since it last moved.
  struct Stay {
    /// By its speed.
    double metres_claimed = 0;
    std::optional<Micros> standing_since;
    bool is_blocked_as_first = false;
    Micros time_blocked_as_first;
    bool has_parked = false;
  };

  events::CarState state_alone(const Sighting& vehicle, const Timestep& step);
  events::CarState state_in_queue(const Sighting& vehicle, const Sighting* ahead, const Timestep& step);

  std::map<TripId, Stay> stays_;
};

}  // namespace crosstown::sumo
