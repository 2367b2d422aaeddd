// One car, and its place in the traffic.
#pragma once

#include "sim/traffic/boxes.hpp"

namespace crosstown::sim {

struct Car {
  GroupId group;
  events::CarState state = events::CarState::parked;
  /// Of the route, where the car is. Empty while it is parked.
  LaneId lane;
  /// From the lane's start.
  MilliTiles along;
  MilliTiles per_tick;
  /// Its neighbours in the lane's queue.
  CarId ahead;
  CarId behind;
  /// It may enter the next lane.
  bool cleared = false;
  bool in_box = false;
  /// It is blocked, and is skipped until whatever blocks it moves.
  bool asleep = false;
  Route route;
  int leg = 0;

  int lanes_left() const { return static_cast<int>(route.size()) - 1 - leg; }
  LaneId next_lane() const { return route[leg + 1]; }
};

using Cars = Table<CarId, Car>;

}  // namespace crosstown::sim
