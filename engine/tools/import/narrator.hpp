// Tells timesteps as the events of a city.
#pragma once

#include <set>

#include "events/event_log.hpp"
#include "import/queues.hpp"
#include "import/town_plan.hpp"

namespace crosstown::sumo {

struct Tally {
  std::int64_t events = 0;
  int requests = 0;
  int deliveries = 0;
  /// Those that began while the log had as many cars as it may.
  int trips_without_a_car = 0;
};

class Narrator {
 public:
  /// Writes the map and its roads.
  Narrator(const Projection& projection, const TownPlan& plan, events::LogWriter& log);

  void tell(const Timestep& step);
  Tally finish();

 private:
  struct Report {
    events::Car car;
    Tile tile;
  };

  void write(Micros time, const events::Payload& what);
  void run_clock_to(Micros time);
  const events::Destination& goal_of(TripId trip) const;
  void begin_trip(const Sighting& vehicle);
  void request_for(const Sighting& vehicle);
  void follow(const Sighting& vehicle, events::CarState state);
  void wait_for_return(TripId trip);
  void end_trip(TripId trip);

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

}  // namespace crosstown::sumo
