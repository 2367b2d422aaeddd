// How fast a car may go. Speeds are distances a tick.
#pragma once

#include <algorithm>

#include "sim/settings.hpp"
#include "sim/traffic/car.hpp"

namespace crosstown::sim {

class Pace {
 public:
  explicit Pace(const TrafficSettings& settings);

  MilliTiles top_speed() const { return street_speed_; }

  Outlook outlook_on(const Lane& lane, const Roads& roads) const {
    return {lane.length, speed_across(roads[lane.from]),
            lane.kind == LaneKind::motorway ? motorway_speed_ : street_speed_, speed_across(roads[lane.to])};
  }

  /// The speed that the car would take next on an empty road.
  MilliTiles wish(const Car& car) const {
    const Outlook& lane = car.outlook;
    const MilliTiles approach = std::max(lane.end_speed, stopping_within(lane.length - car.along));
    return std::min({car.per_tick + acceleration, car.in_box ? lane.box_speed : lane.cruise_speed, approach});
  }

  /// The highest speed from which a car can stop within `room`.
  MilliTiles stopping_within(MilliTiles room) const {
    return stopping_speeds_[std::clamp<std::int64_t>(room.count, 0, std::ssize(stopping_speeds_) - 1)];
  }

 private:
  static constexpr MilliTiles acceleration{4};
  static constexpr MilliTiles braking{10};

  MilliTiles speed_across(const Node& node) const {
    return node.is_give_way() ? junction_speed_ : street_speed_;
  }

  MilliTiles street_speed_;
  MilliTiles junction_speed_;
  MilliTiles motorway_speed_;
  /// Indexed by room.
  std::vector<MilliTiles> stopping_speeds_;
};

}  // namespace crosstown::sim
