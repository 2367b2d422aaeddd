// The laws of traffic, checked from outside after every tick.
#pragma once

#include "city/sim/traffic/traffic.hpp"

namespace crosstown::city::sim {

class TrafficRules {
 public:
  TrafficRules(const Roads& roads, const Traffic& traffic) : roads_(roads), traffic_(traffic) {}

  /// Names the first law broken since the last call, or is empty.
  std::string broken_law();
  int cars_on_road() const { return on_road_; }

 private:
  struct Sighting {
    LaneId lane;
    MilliTiles along;
    events::CarId ahead;
    bool on_last_lane = false;
  };

  std::string check_lane(LaneId id);
  std::string check_move(events::CarId id) const;

  const Roads& roads_;
  const Traffic& traffic_;
  Table<events::CarId, Sighting> before_;
  int on_road_ = 0;
};

}  // namespace crosstown::city::sim
