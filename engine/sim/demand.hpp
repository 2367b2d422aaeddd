// Destinations issue requests, ever faster, and run a timer while too many are open.
#pragma once

#include "sim/city.hpp"

namespace crosstown::sim {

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

}  // namespace crosstown::sim
