#include "city/sim/traffic_rules.hpp"

namespace crosstown::city::sim {

std::string TrafficRules::broken_law() {
  const Cars& cars = traffic_.cars();
  before_.grow_to(cars.size());
  on_road_ = 0;
  for (const LaneId id : roads_.lanes().ids()) {
    if (!roads_[id].head) continue;
    if (std::string law = check_lane(id); !law.empty()) return law;
  }
  int driving = 0;
  for (const events::CarId id : cars.ids()) {
    const Car& car = cars[id];
    if (std::string law = check_move(id); !law.empty()) return law;
    before_[id] = {car.lane, car.along, car.ahead, car.lanes_left() == 0};
    driving += car.lane ? 1 : 0;
  }
  return driving == on_road_ ? "" : "a car is on the road but in no queue";
}

std::string TrafficRules::check_lane(LaneId id) {
  const Cars& cars = traffic_.cars();
  const Lane& lane = roads_[id];
  if (lane.status == LaneStatus::gone) return "a car is on a road that is gone";
  int count = 0;
  for (events::CarId car = lane.head; car; car = cars[car].behind) {
    if (cars[car].lane != id || cars[car].along > lane.length) return "a car is off its lane";
    if (cars[car].ahead && cars[cars[car].ahead].along - cars[car].along < car_spacing)
      return "two cars overlap";
    ++count;
  }
  on_road_ += count;
  if (count > lane.capacity) return "a lane is overfull";
  const auto& inside = traffic_.boxes()[lane.from].inside;
  for (const Crossing& a : inside) {
    for (const Crossing& b : inside) {
      if (traffic_.boxes().paths_cross(a, b)) return "two cars cross in a box";
    }
  }
  return "";
}

std::string TrafficRules::check_move(events::CarId id) const {
  constexpr MilliTiles longest_step{300};
  const Car& car = traffic_.cars()[id];
  const Sighting& was = before_[id];
  if (!was.lane)
    return !car.lane || roads_[car.lane].kind == LaneKind::driveway ? "" : "a car appeared on a street";
  if (!car.lane) return was.on_last_lane ? "" : "a car vanished";
  const bool changed_lane = car.lane != was.lane;
  if (changed_lane && roads_[was.lane].to != roads_[car.lane].from) return "a car jumped to another road";
  if (changed_lane && was.ahead) return "a car overtook";
  const MilliTiles step = car.along - was.along + (changed_lane ? roads_[was.lane].length : MilliTiles{});
  return step >= MilliTiles{} && step <= longest_step ? "" : "a car jumped along its lane";
}

}  // namespace crosstown::city::sim
