// Who may cross each node. A car is let in only with room reserved on its exit, so it never stops in a box.
#pragma once

#include "city/sim/traffic/roads.hpp"

namespace crosstown::city::sim {

struct Crossing {
  events::CarId car;
  LaneId from;
  LaneId to;
};

struct alignas(64) Box {
  absl::InlinedVector<Crossing, 2> inside;
  /// The lane that was let in last, and how many of its cars in a row.
  LaneId streaming;
  int stream_length = 0;
  /// In order of asking.
  absl::InlinedVector<Crossing, 1> waiting;
};

class Boxes {
 public:
  Boxes(Area map, Roads& roads) : roads_(roads), boxes_(map) {}

  /// Lets the car in, or keeps its place in the order. Paths that cross take turns, first come first served.
  bool ask(const Crossing& crossing);
  /// Lets the car in whatever stands against it.
  void admit(const Crossing& crossing);
  void leave(Tile tile, events::CarId car);

  bool paths_cross(const Crossing& a, const Crossing& b) const;
  const Box& operator[](Tile tile) const { return boxes_[tile]; }

 private:
  bool has_way_out(const Crossing& crossing) const {
    const Lane& exit = roads_[crossing.to];
    return !exit.is_full() && !roads_[exit.from].signals_stop(roads_[crossing.from]);
  }
  bool keeps_moving(const Box& box, const Crossing& crossing) const;
  bool must_give_way(const Box& box, const Crossing& crossing) const;

  Roads& roads_;
  Grid<Box> boxes_;
};

}  // namespace crosstown::city::sim
