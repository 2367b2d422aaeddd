#include "city/sim/traffic/car.hpp"

namespace crosstown::city::sim {

Pace::Pace(const TrafficSettings& settings)
    : street_speed_(settings.speed / one_game_second.count),
      junction_speed_(std::min(street_speed_, settings.junction_speed / one_game_second.count)),
      motorway_speed_(std::max(street_speed_, settings.motorway_speed / one_game_second.count)) {
  for (MilliTiles speed; speed <= motorway_speed_; speed += MilliTiles{1}) {
    MilliTiles distance;
    for (MilliTiles slowing = speed; slowing > MilliTiles{}; slowing -= braking) distance += slowing;
    stopping_speeds_.resize(distance.count, speed - MilliTiles{1});
  }
  stopping_speeds_.push_back(motorway_speed_);
}

// A locked lane waits for exactly one other, so one walk from each lane finds every ring, and no lane is
// walked twice.
std::vector<Crossing> find_locked_rings(const Roads& roads, const Boxes& boxes, const Cars& cars) {
  const auto is_locked = [&](const Lane& lane) {
    return lane.is_full() && lane.head && cars[lane.head].asleep && boxes[lane.to].inside.empty() &&
           !roads[lane.to].barrier_down;
  };
  const auto waits_for = [&](LaneId id) { return cars[roads[id].head].next_lane; };

  std::vector<Crossing> crossings;
  Table<LaneId, LaneId> walked_from(roads.lanes().size());
  for (const LaneId start : roads.lanes().ids()) {
    LaneId id = start;
    for (; !walked_from[id] && is_locked(roads[id]); id = waits_for(id)) walked_from[id] = start;
    if (walked_from[id] != start) continue;
    const LaneId first = id;
    do {
      crossings.push_back({roads[id].head, id, waits_for(id)});
      id = waits_for(id);
    } while (id != first);
  }
  return crossings;
}

}  // namespace crosstown::city::sim
