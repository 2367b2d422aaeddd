// Works out from speeds and lanes who is waiting, and for whom.
#pragma once

#include <map>

#include "events/traffic_events.hpp"
#include "import/floating_cars.hpp"

namespace crosstown::sumo {

class Queues {
 public:
  /// Takes each timestep in turn, and gives a state for each of its vehicles.
  std::vector<events::CarState> states_in(const Timestep& step);

 private:
  events::CarState state_alone(const Sighting& vehicle, Micros now);

  std::map<TripId, Micros> standing_since_;
};

}  // namespace crosstown::sumo
