#include "import/narrator.hpp"

#include <algorithm>

namespace crosstown::sumo {
namespace {

/// About what a busy game has. One for each of hundreds of vehicles would hold the music at its fullest.
constexpr std::int64_t open_requests_at_peak = 30;

Micros start_of_hour(int hours) { return one_second * (hours * one_game_hour.count) / one_game_second.count; }

}  // namespace

Narrator::Narrator(const Projection& projection, const TownPlan& plan, events::LogWriter& log)
    : projection_(projection), plan_(plan), log_(log) {
  write(now_, projection.map());
  for (const events::Road& road : plan.roads) write(now_, road);
}

void Narrator::tell(const Timestep& step) {
  run_clock_to(step.time);
  for (const TripId trip : step.missing) {
    if (plan_.last_steps[trip] < step.number) end_trip(trip);
    else wait_for_return(trip);
  }
  const std::vector<events::CarState> states = queues_.states_in(step);
  for (std::size_t index = 0; index < states.size(); ++index) {
    const Sighting& vehicle = step.vehicles[index];
    if (vehicle.begins_trip) begin_trip(vehicle);
    follow(vehicle, states[index]);
  }
}

Tally Narrator::finish() {
  run_clock_to(plan_.length);
  write(now_, events::End{});
  return tally_;
}

void Narrator::write(Micros time, const events::Payload& what) {
  log_.write({.time = time, .what = what});
  ++tally_.events;
}

void Narrator::run_clock_to(Micros time) {
  now_ = time;
  for (; start_of_hour(hours_) <= time && start_of_hour(hours_) < plan_.length; ++hours_) {
    const int days = hours_ / events::hours_per_day;
    write(start_of_hour(hours_), events::Hour{days / events::days_per_week, days % events::days_per_week,
                                              hours_ % events::hours_per_day});
  }
}

const events::Destination& Narrator::goal_of(TripId trip) const {
  if (trip.value >= plan_.goals.size()) fail("the file changed while it was being read");
  return plan_.destinations[plan_.goals[trip].value];
}

// Trips are sampled evenly, so that the open requests rise and fall with the traffic.
void Narrator::begin_trip(const Sighting& vehicle) {
  const TripId trip = vehicle.trip;
  if (trip.value * open_requests_at_peak % plan_.most_vehicles_at_once < open_requests_at_peak)
    request_for(vehicle);
  if (std::ssize(reports_) == events::most_cars) {
    ++tally_.trips_without_a_car;
    return;
  }
  reports_[trip].car = {.id = {trip.value}, .group = goal_of(trip).group, .state = events::CarState::gone};
}

void Narrator::request_for(const Sighting& vehicle) {
  const events::Destination& goal = goal_of(vehicle.trip);
  if (opened_.insert(goal.id).second) {
    write(now_, goal);
    write(now_, events::Connection{goal.group, goal.at});
  }
  const Tile home = projection_.tile(vehicle.at);
  const auto is_at_home = [&](const events::Destination& place) {
    return place.at.x == home.centre().x && place.at.y == home.centre().y;
  };
  if (std::ranges::none_of(plan_.destinations, is_at_home) && built_on_.insert(home).second) {
    write(now_, events::House{{static_cast<int>(built_on_.size()) - 1}, goal.group, home.centre()});
    write(now_, events::Connection{goal.group, home.centre()});
  }
  write(now_, events::Request{goal.id});
  requested_.insert(vehicle.trip);
  ++tally_.requests;
}

void Narrator::follow(const Sighting& vehicle, events::CarState state) {
  constexpr double most_tiles_per_second = 100;
  const auto found = reports_.find(vehicle.trip);
  if (found == reports_.end()) return;
  Report& report = found->second;
  const Tile tile = projection_.tile(vehicle.at);
  const bool is_news = state != report.car.state || tile != report.tile;
  const bool is_standing = is_stopped(state) || state == events::CarState::parked;
  const double tiles_per_second = is_standing ? 0 : vehicle.metres_per_second / projection_.metres_per_tile();
  report.tile = tile;
  report.car.state = state;
  report.car.at = projection_.point(vehicle.at);
  report.car.per_second = scaled(events::one_tile, std::min(tiles_per_second, most_tiles_per_second));
  if (is_news) write(now_, report.car);
}

// A parked car is off the road, and keeps its id.
void Narrator::wait_for_return(TripId trip) {
  const auto found = reports_.find(trip);
  if (found == reports_.end()) return;
  events::Car& car = found->second.car;
  car.state = events::CarState::parked;
  car.per_second = {};
  write(now_, car);
}

void Narrator::end_trip(TripId trip) {
  const auto report = reports_.extract(trip);
  if (requested_.erase(trip) > 0) {
    write(now_, events::Delivery{goal_of(trip).id, report ? report.mapped().car.id : events::CarId{}});
    ++tally_.deliveries;
  }
  if (!report) return;
  events::Car car = report.mapped().car;
  car.state = events::CarState::gone;
  car.per_second = {};
  write(now_, car);
}

}  // namespace crosstown::sumo
