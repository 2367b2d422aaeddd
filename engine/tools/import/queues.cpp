#include "import/queues.hpp"

#include <algorithm>
#include <tuple>

namespace crosstown::sumo {
namespace {

/// SUMO's own measure of a vehicle that halts.
constexpr double halting_metres_per_second = 0.1;
constexpr double flowing_metres_per_second = 5;
/// From front bumper to front bumper, so it has room for an articulated bus.
constexpr double widest_queue_gap_metres = 25;
/// By default SUMO teleports a vehicle that is stuck for this long, so one that stays means to.
constexpr Micros longest_wait = one_minute * 5;

}  // namespace

// The data does not show the lights, so the first of every queue is said to be at a junction.
events::CarState Queues::state_alone(const Sighting& vehicle, Micros now) {
  using events::CarState;
  if (vehicle.metres_per_second >= halting_metres_per_second) {
    standing_since_.erase(vehicle.trip);
    return vehicle.metres_per_second >= flowing_metres_per_second ? CarState::full_speed : CarState::driving;
  }
  const Micros since = standing_since_.try_emplace(vehicle.trip, now).first->second;
  return now - since > longest_wait ? CarState::parked : CarState::at_junction;
}

std::vector<events::CarState> Queues::states_in(const Timestep& step) {
  for (const TripId trip : step.ended) standing_since_.erase(trip);
  std::vector<events::CarState> states;
  std::vector<std::size_t> waiting;
  for (const Sighting& vehicle : step.vehicles) {
    states.push_back(state_alone(vehicle, step.time));
    if (is_stopped(states.back())) waiting.push_back(states.size() - 1);
  }
  std::ranges::sort(waiting, {}, [&](std::size_t index) {
    const Sighting& vehicle = step.vehicles[index];
    return std::tie(vehicle.lane, vehicle.metres_along_lane, vehicle.trip);
  });
  for (std::size_t place = 1; place < waiting.size(); ++place) {
    const Sighting& behind = step.vehicles[waiting[place - 1]];
    const Sighting& ahead = step.vehicles[waiting[place]];
    if (behind.lane == ahead.lane &&
        ahead.metres_along_lane - behind.metres_along_lane <= widest_queue_gap_metres)
      states[waiting[place - 1]] = events::CarState::held;
  }
  return states;
}

}  // namespace crosstown::sumo
