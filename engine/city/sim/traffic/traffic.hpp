// Moves the cars along their routes, a tick at a time, and reports what each is doing.
#pragma once

#include "city/sim/traffic/car.hpp"

namespace crosstown::city::sim {

/// Collects what happens in the city, until the game hands it out as events.
using Journal = std::vector<events::Payload>;

class Traffic {
 public:
  Traffic(const GameSettings& settings, Roads& roads, Journal& journal);

  events::CarId add_car(GroupId group);
  /// The parked car pulls out as soon as there is a gap.
  void send(events::CarId id, Route route);
  /// The same, for a route that was booked ahead.
  void send_booked(events::CarId id, Route route);
  /// Returns the cars that have reached the end of their routes and parked.
  const std::vector<events::CarId>& tick(SimTicks now);

  /// Lets the cars that wait at a node look again, after its signals have changed.
  void wake_box(Tile tile);

  const Cars& cars() const { return cars_; }
  const Boxes& boxes() const { return boxes_; }

 private:
  bool pull_out(events::CarId id);
  void prefetch_for(const Car& car) const;
  void drive(events::CarId id);
  MilliTiles room_ahead(const Car& car) const;
  void enter_lane(events::CarId id, MilliTiles along);
  void leave_lane(Car& car);
  void leave_box(events::CarId id);
  void park(events::CarId id);
  void unlock_rings();
  void wake(events::CarId id);

  events::CarState state_of(const Car& car) const;
  void report(events::CarId id, events::Point at);

  Roads& roads_;
  Journal& journal_;
  Boxes boxes_;
  Pace pace_;
  Cars cars_;
  std::vector<events::CarId> departing_;
  /// Those to drive in the next tick, and in this one.
  CarSet awake_;
  std::vector<events::CarId> driving_;
  std::vector<events::CarId> arrived_;
};

/// Where on the map a car on the road is.
events::Point position_of(const Car& car, const Roads& roads);

}  // namespace crosstown::city::sim
