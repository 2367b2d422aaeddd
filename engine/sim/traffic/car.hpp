// One car, and its place in the traffic.
#pragma once

#include "sim/traffic/boxes.hpp"

namespace crosstown::sim {

/// What a driver takes in on entering a lane. Looking it up at every tick would cost a large city more than
/// the driving does.
struct Outlook {
  MilliTiles length;
  /// Speed limits: in the box at its start, along it, and at its end.
  MilliTiles box_speed;
  MilliTiles cruise_speed;
  MilliTiles end_speed;
};

struct Car {
  GroupId group;
  events::CarState state = events::CarState::parked;
  /// Of the route, where the car is. Empty while it is parked.
  LaneId lane;
  /// Empty on the first lane, and on the last.
  LaneId came_by;
  LaneId next_lane;
  Outlook outlook;
  /// From the lane's start.
  MilliTiles along;
  MilliTiles per_tick;
  /// Its neighbours in the lane's queue.
  CarId ahead;
  CarId behind;
  /// While it heads its lane, a copy of the lane's `leaving`.
  CarId leaving;
  /// It may enter the next lane.
  bool cleared = false;
  bool in_box = false;
  /// It is blocked, and is skipped until whatever blocks it moves.
  bool asleep = false;
  Route route;
  int leg = 0;

  int lanes_left() const { return static_cast<int>(route.size()) - 1 - leg; }
};

using Cars = Table<CarId, Car>;

}  // namespace crosstown::sim
