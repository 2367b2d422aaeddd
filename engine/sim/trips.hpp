// Sends a car for each request: to the destination, a short stay, and home again.
#pragma once

#include <deque>

#include "sim/city.hpp"
#include "sim/traffic/router.hpp"

namespace crosstown::sim {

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
    CarId car;
    SimTicks until;
  };

  void dispatch();
  void send_car_to(DestinationId id);
  void arrive(CarId car, SimTicks now);

  City& city_;
  Router router_;
  Table<CarId, Trip> trips_;
  std::deque<Stay> stays_;
};

}  // namespace crosstown::sim
