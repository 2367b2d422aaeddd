// One car, and its place in the traffic.
#pragma once

#include <algorithm>
#include <bit>

#include "city/settings/game_settings.hpp"
#include "city/sim/traffic/boxes.hpp"

namespace crosstown::city::sim {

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
  events::CarId ahead;
  events::CarId behind;
  /// While it heads its lane, a copy of the lane's `leaving`.
  events::CarId leaving;
  /// It may enter the next lane.
  bool cleared = false;
  bool in_box = false;
  /// It is blocked, and is skipped until whatever blocks it moves.
  bool asleep = false;
  Route route;
  int leg = 0;

  int lanes_left() const { return static_cast<int>(route.size()) - 1 - leg; }
};

using Cars = Table<events::CarId, Car>;

// A set of cars that lists them in order of id, so that driving them walks memory from front to back.

class CarSet {
 public:
  void insert(events::CarId id) {
    const std::size_t word = id.value / word_bits;
    if (word >= words_.size()) words_.resize(word + 1);
    words_[word] |= std::uint64_t{1} << id.value % word_bits;
  }

  /// Replaces `list` with the cars, and leaves the set empty.
  void move_into(std::vector<events::CarId>& list) {
    list.clear();
    for (int word = 0; word < std::ssize(words_); ++word) {
      for (auto bits = std::exchange(words_[word], 0); bits != 0; bits &= bits - 1)
        list.push_back({word * word_bits + std::countr_zero(bits)});
    }
  }

 private:
  static constexpr int word_bits = 64;

  std::vector<std::uint64_t> words_;
};

// How fast a car may go. Speeds are distances a tick.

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

}  // namespace crosstown::city::sim
