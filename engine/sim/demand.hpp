// Destinations issue requests, ever faster.
#pragma once

#include "sim/city.hpp"

namespace crosstown::sim {

class Demand {
 public:
  Demand(City& city, Seed seed) : city_(city), settings_(city.settings.demand), seed_(seed) {}

  /// `age` is how far the city has grown, which may have levelled off before `now`.
  void tick(SimTicks now, SimTicks age);

 private:
  struct Schedule {
    Rng rng;
    SimTicks next_request;
  };

  SimTicks draw_wait(Rng& rng, SimTicks age) const;

  City& city_;
  const DemandSettings& settings_;
  Seed seed_;
  Table<DestinationId, Schedule> schedules_;
};

}  // namespace crosstown::sim
