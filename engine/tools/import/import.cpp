#include "import/import.hpp"

#include <algorithm>
#include <set>

#include "core/numbers.hpp"
#include "events/event_log.hpp"
#include "files/inputs.hpp"
#include "files/output_file.hpp"
#include "import/queues.hpp"
#include "import/town_plan.hpp"

namespace crosstown::sumo {
namespace {

namespace fs = std::filesystem;

/// About what a busy game has. One for each of hundreds of vehicles would hold the music at its fullest.
constexpr std::int64_t open_requests_at_peak = 30;

Micros start_of_hour(int hours) { return one_second * (hours * one_game_hour.count) / one_game_second.count; }

/// Tells timesteps as the events of a city.
class Narrator {
 public:
  /// Writes the map and its roads.
  Narrator(const Projection& projection, const TownPlan& plan, events::LogWriter& log)
      : projection_(projection), plan_(plan), log_(log) {
    write(now_, projection.map());
    for (const events::Road& road : plan.roads) write(now_, road);
  }

  void tell(const Timestep& step) {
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

  Tally finish() {
    run_clock_to(plan_.length);
    write(now_, events::End{});
    return tally_;
  }

 private:
  struct Report {
    events::Car car;
    Tile tile;
  };

  void write(Micros time, const events::Payload& what) {
    log_.write({.time = time, .what = what});
    ++tally_.events;
  }

  void run_clock_to(Micros time) {
    now_ = time;
    for (; start_of_hour(hours_) <= time && start_of_hour(hours_) < plan_.length; ++hours_) {
      const int days = hours_ / events::hours_per_day;
      write(start_of_hour(hours_), events::Hour{days / events::days_per_week, days % events::days_per_week,
                                                hours_ % events::hours_per_day});
    }
  }

  const events::Destination& goal_of(TripId trip) const {
    if (trip.value >= plan_.goals.size()) fail("the file changed while it was being read");
    return plan_.destinations[plan_.goals[trip].value];
  }

  // Trips are sampled evenly, so that the open requests rise and fall with the traffic.
  void begin_trip(const Sighting& vehicle) {
    const TripId trip = vehicle.trip;
    if (trip.value * open_requests_at_peak % plan_.most_vehicles_at_once < open_requests_at_peak)
      request_for(vehicle);
    if (std::ssize(reports_) == events::most_cars) {
      ++tally_.trips_without_a_car;
      return;
    }
    reports_[trip].car = {.id = {trip.value}, .group = goal_of(trip).group, .state = events::CarState::gone};
    if (vehicle.name != std::to_string(trip.value))
      write(now_, events::Alias{events::IdKind::car, trip.value, vehicle.name});
  }

  void request_for(const Sighting& vehicle) {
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

  void follow(const Sighting& vehicle, events::CarState state) {
    constexpr double most_tiles_per_second = 100;
    const auto found = reports_.find(vehicle.trip);
    if (found == reports_.end()) return;
    Report& report = found->second;
    const Tile tile = projection_.tile(vehicle.at);
    const bool is_news = state != report.car.state || tile != report.tile;
    const bool is_standing = is_stopped(state) || state == events::CarState::parked;
    const double tiles_per_second =
        is_standing ? 0 : vehicle.metres_per_second / projection_.metres_per_tile();
    report.tile = tile;
    report.car.state = state;
    report.car.at = projection_.point(vehicle.at);
    report.car.per_second = scaled(events::one_tile, std::min(tiles_per_second, most_tiles_per_second));
    if (is_news) write(now_, report.car);
  }

  // A parked car is off the road, and keeps its id.
  void wait_for_return(TripId trip) {
    const auto found = reports_.find(trip);
    if (found == reports_.end()) return;
    events::Car& car = found->second.car;
    car.state = events::CarState::parked;
    car.per_second = {};
    write(now_, car);
  }

  void end_trip(TripId trip) {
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

  const Projection& projection_;
  const TownPlan& plan_;
  events::LogWriter& log_;
  Queues queues_;
  std::map<TripId, Report> reports_;
  std::set<TripId> requested_;
  std::set<events::DestinationId> opened_;
  std::set<Tile> built_on_;
  Micros now_;
  int hours_ = 0;
  Tally tally_;
};

void check_rereadable(const fs::path& file) {
  std::error_code ignored;
  const fs::file_status status = fs::status(file, ignored);
  if (fs::is_directory(status)) fail("cannot import {}: it is a folder", in_quotes(file.string()));
  if (file == tools::standard_stream || fs::is_other(status))
    fail("cannot import {}: the data is read three times, so save it as a file first",
         in_quotes(file.string()));
}

fs::path log_name_for(const fs::path& file) {
  const fs::path unzipped = file.extension() == ".gz" ? file.stem() : file;
  return unzipped.stem().string() + ".events.jsonl";
}

}  // namespace

ImportResult import_traffic(const Excerpt& excerpt, const std::optional<fs::path>& output, const Warn& warn) {
  check_rereadable(excerpt.file);
  tools::inputs().record(excerpt.file);
  tools::OutputFile file(output.value_or(log_name_for(excerpt.file)));
  const Projection projection(excerpt);
  const TownPlan plan = plan_town(excerpt, projection);
  events::LogWriter log(file, {.duration = events::Duration{plan.length}});
  Narrator narrator(projection, plan, log);
  read_timesteps(excerpt, [&](const Timestep& step) { narrator.tell(step); });
  const Tally tally = narrator.finish();
  file.commit();
  if (excerpt.duration && plan.length < *excerpt.duration)
    warn(fmt::format("the data ends after {}, short of --duration", clock_text(plan.length)));
  if (tally.trips_without_a_car > 0) {
    warn(fmt::format("{} trips have no car in the log, past the limit of {} cars at once",
                     tally.trips_without_a_car, events::most_cars));
  }
  return {file.name(), plan.length, projection.map(), projection.metres_per_tile(), plan.goals.size(), tally};
}

}  // namespace crosstown::sumo
