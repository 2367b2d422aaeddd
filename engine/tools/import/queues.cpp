#include "import/queues.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace crosstown::sumo {
namespace {

/// SUMO's own measure of a vehicle that halts.
constexpr double halting_metres_per_second = 0.1;
constexpr double flowing_metres_per_second = 5;
/// From front bumper to front bumper, so it has room for an articulated bus.
constexpr double widest_queue_gap_metres = 25;
/// By default SUMO teleports the first of a queue that is stuck for this long, so one that stays means to.
constexpr Micros longest_wait = one_minute * 5;

bool halts(const Sighting& vehicle) { return vehicle.metres_per_second < halting_metres_per_second; }

bool is_close_behind(const Sighting& behind, const Sighting& ahead) {
  const double widest_metres = behind.is_mesoscopic ? longest_segment_metres : widest_queue_gap_metres;
  return behind.lane == ahead.lane && ahead.metres_along_lane - behind.metres_along_lane <= widest_metres;
}

}  // namespace

// In the mesoscopic model only the first of a queue halts. The others keep the speed at which they meant to
// cross the segment, so one is known to stand when that speed would have taken it out of any segment.
events::CarState Queues::state_alone(const Sighting& vehicle, const Timestep& step) {
  using events::CarState;
  Stay& stay = stays_[vehicle.trip];
  const bool has_moved = vehicle.is_mesoscopic ? vehicle.before != vehicle.at : !halts(vehicle);
  if (has_moved) stay = {};
  else stay.metres_claimed += vehicle.metres_per_second * in_seconds(step.since_last);
  if (!stay.standing_since && (halts(vehicle) || stay.metres_claimed > longest_segment_metres))
    stay.standing_since = step.time;
  if (stay.standing_since) return CarState::at_junction;
  return vehicle.metres_per_second >= flowing_metres_per_second ? CarState::full_speed : CarState::driving;
}

// The data does not show the lights, so the first of every queue is said to be at a junction.
events::CarState Queues::state_in_queue(const Sighting& vehicle, const Sighting* ahead,
                                        const Timestep& step) {
  using events::CarState;
  Stay& stay = stays_.at(vehicle.trip);
  const Micros stood = step.time - stay.standing_since.value_or(step.time);
  const bool is_behind_parked = ahead != nullptr && stays_.at(ahead->trip).has_parked;
  const bool was_blocked_as_first =
      std::exchange(stay.is_blocked_as_first, ahead == nullptr && halts(vehicle));
  if (was_blocked_as_first && stay.is_blocked_as_first) stay.time_blocked_as_first += step.since_last;
  if ((is_behind_parked ? stood : stay.time_blocked_as_first) > longest_wait) stay.has_parked = true;
  if (stay.has_parked) return CarState::parked;
  return ahead == nullptr || is_behind_parked ? CarState::at_junction : CarState::held;
}

std::vector<events::CarState> Queues::states_in(const Timestep& step) {
  for (const TripId trip : step.missing) stays_.erase(trip);
  std::vector<events::CarState> states;
  std::vector<std::size_t> standing;
  for (const Sighting& vehicle : step.vehicles) {
    states.push_back(state_alone(vehicle, step));
    if (is_stopped(states.back())) standing.push_back(states.size() - 1);
  }
  // The front of each lane comes first. Within a segment, that is the vehicle that has stood for longest.
  std::ranges::sort(standing, {}, [&](std::size_t index) {
    const Sighting& vehicle = step.vehicles[index];
    return std::tuple(std::string_view(vehicle.lane), -vehicle.metres_along_lane,
                      stays_.at(vehicle.trip).standing_since, vehicle.trip);
  });
  const Sighting* ahead = nullptr;
  for (const std::size_t index : standing) {
    const Sighting& vehicle = step.vehicles[index];
    if (ahead != nullptr && !is_close_behind(vehicle, *ahead)) ahead = nullptr;
    states[index] = state_in_queue(vehicle, ahead, step);
    ahead = &vehicle;
  }
  return states;
}

}  // namespace crosstown::sumo
