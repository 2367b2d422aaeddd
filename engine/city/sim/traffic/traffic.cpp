#include "city/sim/traffic/traffic.hpp"

namespace crosstown::city::sim {

using events::CarState;

namespace {

/// Whether the car may enter or leave a box in its next tick. It has no branches, which would often be
/// mispredicted.
bool is_near_node(const Car& car) {
  const bool nears_end = car.outlook.length - car.along < car_spacing;
  const bool leaves_box = static_cast<std::uint64_t>((box_length - car.along).count) <=
                          static_cast<std::uint64_t>(car.per_tick.count + 8);
  return (static_cast<int>(nears_end) | static_cast<int>(leaves_box)) != 0;
}

/// The first lane stands in for none, since it stays in the cache.
LaneId lane_at_stake(const Car& car) { return {car.lane.value * static_cast<int>(is_near_node(car))}; }

/// Finds the one way that traffic can lock up: a ring of full lanes, each head waiting for room on the next.
/// Gives the crossings of the head cars of every such ring whose boxes are empty. If they all go at once,
/// each lane gains a car as it loses one. They may run a red light to do so, but never a barrier.
std::vector<Crossing> find_locked_rings(const Roads& roads, const Boxes& boxes, const Cars& cars) {
  const auto is_locked = [&](const Lane& lane) {
    return lane.is_full() && lane.head && cars[lane.head].asleep && boxes[lane.to].inside.empty() &&
           !roads[lane.to].barrier_down;
  };
  const auto waits_for = [&](LaneId id) { return cars[roads[id].head].next_lane; };

  // A locked lane waits for exactly one other, so one walk from each lane finds every ring, and no lane is
  // walked twice.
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

}  // namespace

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

events::Point position_of(const Car& car, const Roads& roads) {
  const bool before_centre = car.along < stop_line_to_centre;
  const Lane& lane = roads[before_centre ? car.came_by : car.lane];
  const MilliTiles along = car.along - stop_line_to_centre + (before_centre ? lane.length : MilliTiles{});
  const auto between = [&](int from, int to) {
    return one_tile * from + one_tile * (to - from) * along.count / lane.length.count;
  };
  return {between(lane.from.x, lane.to.x), between(lane.from.y, lane.to.y)};
}

Traffic::Traffic(const GameSettings& settings, Roads& roads, Journal& journal)
    : roads_(roads), journal_(journal), boxes_(settings.map.area(), roads), pace_(settings.traffic) {}

events::CarId Traffic::add_car(GroupId group) { return cars_.add({.group = group}); }

void Traffic::send(events::CarId id, Route route) {
  roads_.book(route);
  send_booked(id, std::move(route));
}

void Traffic::send_booked(events::CarId id, Route route) {
  cars_[id].route = std::move(route);
  cars_[id].leg = 0;
  departing_.push_back(id);
}

const std::vector<events::CarId>& Traffic::tick(SimTicks now) {
  arrived_.clear();
  if (now % one_game_hour == SimTicks{}) unlock_rings();
  std::erase_if(departing_, [this](events::CarId id) { return pull_out(id); });
  awake_.move_into(driving_);
  constexpr std::size_t lead = 4;
  for (std::size_t index = 0; index < driving_.size(); ++index) {
    if (index + 2 * lead < driving_.size())
      __builtin_prefetch(&roads_[lane_at_stake(cars_[driving_[index + 2 * lead]])]);
    if (index + lead < driving_.size()) prefetch_for(cars_[driving_[index + lead]]);
    drive(driving_[index]);
  }
  return arrived_;
}

bool Traffic::pull_out(events::CarId id) {
  Lane& driveway = roads_[cars_[id].route.front()];
  if (driveway.is_full() || (driveway.tail && cars_[driveway.tail].along < stop_line_to_centre + car_spacing))
    return false;
  ++driveway.load;
  enter_lane(id, stop_line_to_centre);
  awake_.insert(id);
  return true;
}

// A large city does not fit the cache, so the nodes and lanes around a car are fetched ahead of its turn.
// g++ drops a call to a function that only prefetches, unless it is inlined first.
[[gnu::always_inline]] inline void Traffic::prefetch_for(const Car& car) const {
  const Lane& lane = roads_[lane_at_stake(car)];
  __builtin_prefetch(&roads_[LaneId{std::max(0, car.in_box ? car.came_by.value : car.next_lane.value) *
                                    static_cast<int>(is_near_node(car))}]);
  __builtin_prefetch(&car.route[car.leg]);
  __builtin_prefetch(&roads_[lane.to]);
  __builtin_prefetch(&boxes_[lane.from]);
  __builtin_prefetch(&boxes_[lane.to]);
}

void Traffic::drive(events::CarId id) {
  Car& car = cars_[id];
  const MilliTiles length = car.outlook.length;
  const MilliTiles wish = pace_.wish(car);
  const bool must_ask = !car.ahead && !car.cleared && pace_.stopping_within(length - car.along) < wish;
  if (must_ask && car.lanes_left() > 0) car.cleared = boxes_.ask({id, car.lane, car.next_lane});

  car.per_tick = std::min(wish, pace_.stopping_within(room_ahead(car)));
  car.along += car.per_tick;
  const bool moved = car.per_tick > MilliTiles{};
  if (moved && car.behind) wake(car.behind);
  if (car.in_box && car.along >= box_length) leave_box(id);
  if (car.along == length && car.lanes_left() == 0) return park(id);

  const bool changes_lane = car.along > length;
  if (changes_lane) {
    leave_lane(car);
    roads_[car.lane].leaving = id;
    if (const events::CarId next_head = roads_[car.lane].head) cars_[next_head].leaving = id;
    ++car.leg;
    car.in_box = true;
    enter_lane(id, car.along - length);
  }
  const CarState state = state_of(car);
  const bool passes_tile = changes_lane || (car.along > one_tile && car.along % one_tile < car.per_tick);
  if (std::exchange(car.state, state) != state || passes_tile) report(id, position_of(car, roads_));
  car.asleep = !moved && (car.ahead || (!car.cleared && car.along == length));
  if (!car.asleep) awake_.insert(id);
}

MilliTiles Traffic::room_ahead(const Car& car) const {
  const auto behind = [&](events::CarId other) { return cars_[other].along - car_spacing; };
  if (car.ahead) return behind(car.ahead) - car.along;
  MilliTiles past_stop_line;
  if (car.cleared) {
    const Lane& next = roads_[car.next_lane];
    past_stop_line = next.tail ? behind(next.tail) : next.length;
  }
  if (car.leaving) past_stop_line = std::min(past_stop_line, behind(car.leaving));
  return car.outlook.length + past_stop_line - car.along;
}

void Traffic::enter_lane(events::CarId id, MilliTiles along) {
  Car& car = cars_[id];
  car.came_by = std::exchange(car.lane, car.route[car.leg]);
  car.next_lane = car.lanes_left() > 0 ? car.route[car.leg + 1] : LaneId{};
  car.outlook = pace_.outlook_on(roads_[car.lane], roads_);
  car.along = along;
  car.cleared = false;
  Lane& lane = roads_[car.lane];
  car.leaving = lane.leaving;
  car.ahead = std::exchange(lane.tail, id);
  (car.ahead ? cars_[car.ahead].behind : lane.head) = id;
}

void Traffic::leave_lane(Car& car) {
  Lane& lane = roads_[car.lane];
  lane.head = std::exchange(car.behind, {});
  (lane.head ? cars_[lane.head].ahead : lane.tail) = {};
  --lane.load;
  --lane.bookings;
  wake_box(lane.from);
}

void Traffic::leave_box(events::CarId id) {
  Car& car = cars_[id];
  car.in_box = false;
  Lane& came_by = roads_[car.came_by];
  if (came_by.leaving == id) {
    came_by.leaving = {};
    if (came_by.head) cars_[came_by.head].leaving = {};
  }
  boxes_.leave(came_by.to, id);
  wake_box(came_by.to);
}

void Traffic::park(events::CarId id) {
  Car& car = cars_[id];
  leave_lane(car);
  car.per_tick = {};
  car.state = CarState::parked;
  report(id, centre_of(roads_[std::exchange(car.lane, {})].to));
  arrived_.push_back(id);
}

void Traffic::unlock_rings() {
  for (const Crossing& crossing : find_locked_rings(roads_, boxes_, cars_)) {
    boxes_.admit(crossing);
    cars_[crossing.car].cleared = true;
    wake(crossing.car);
  }
}

void Traffic::wake(events::CarId id) {
  if (std::exchange(cars_[id].asleep, false)) awake_.insert(id);
}

void Traffic::wake_box(Tile tile) {
  for (const Crossing& crossing : boxes_[tile].waiting) wake(crossing.car);
}

CarState Traffic::state_of(const Car& car) const {
  constexpr int last_lanes = 2;
  if (car.per_tick == MilliTiles{}) {
    if (car.ahead || car.cleared) return CarState::held;
    const Node& node = roads_[roads_[car.lane].to];
    if (node.barrier_down || node.control == Control::light) return CarState::at_light;
    return node.is_junction() ? CarState::at_junction : CarState::held;
  }
  if (car.lanes_left() < last_lanes) return CarState::nearly_there;
  // A lower bar for staying at full speed keeps a car in a stream from reporting every dab of the brake.
  const MilliTiles bar = car.state == CarState::full_speed ? pace_.top_speed() * 2 / 3 : pace_.top_speed();
  return car.per_tick >= bar ? CarState::full_speed : CarState::driving;
}

void Traffic::report(events::CarId id, events::Point at) {
  const Car& car = cars_[id];
  journal_.emplace_back(events::Car{id, car.group, car.state, at, car.per_tick * one_game_second.count});
}

}  // namespace crosstown::city::sim
