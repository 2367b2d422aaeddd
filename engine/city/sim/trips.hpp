// Requests, and the cars that serve them.
#pragma once

#include <deque>

#include "city/sim/city.hpp"
#include "city/sim/traffic/router.hpp"

namespace crosstown::city::sim {

// Destinations issue requests, ever faster, and run a timer while too many are open.

class Demand {
 public:
  Demand(City& city, Seed seed) : city_(city), settings_(city.settings.demand), seed_(seed) {}

  /// `age` is how far the city has grown, which may have levelled off before `now`.
  void tick(SimTicks now, SimTicks age);
  bool has_full_timer() const { return has_full_timer_; }

 private:
  struct Schedule {
    Rng rng;
    SimTicks next_request;
    /// The timer as it was last reported.
    SimTicks told;
  };

  void issue(DestinationId id, SimTicks now, SimTicks age);
  void run_timer(DestinationId id, SimTicks now);
  SimTicks draw_wait(DestinationId id, SimTicks age);

  City& city_;
  const DemandSettings& settings_;
  Seed seed_;
  Table<DestinationId, Schedule> schedules_;
  bool has_full_timer_ = false;
};

class Trips {
 public:
  explicit Trips(City& city) : city_(city), router_(city.settings.map.area(), city.roads) {}

  /// Also moves the traffic.
  void tick(SimTicks now);

 private:
  struct Trip {
    HouseId home;
    /// Empty once the request is served.
    DestinationId destination;
    Route way_home;
  };

  struct Stay {
    events::CarId car;
    SimTicks until;
  };

  void dispatch();
  void send_car_to(DestinationId id);
  void arrive(events::CarId car, SimTicks now);

  City& city_;
  Router router_;
  Table<events::CarId, Trip> trips_;
  std::deque<Stay> stays_;
};

}  // namespace crosstown::city::sim
