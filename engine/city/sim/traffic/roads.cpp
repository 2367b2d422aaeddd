#include "city/sim/traffic/roads.hpp"

#include <algorithm>

namespace crosstown::city::sim {
namespace {

/// A motorway comes down between north-west and north, whichever way it runs.
int bearing(Tile from, Tile to) {
  return static_cast<int>(std::ranges::find(compass, to - from) - compass.begin());
}

}  // namespace

void Roads::join(Tile a, Tile b, LaneKind kind) {
  open_lane(a, b, kind);
  open_lane(b, a, kind);
}

void Roads::add_roundabout(Tile centre) {
  for (std::size_t side = 0; side < sides.size(); ++side) {
    open_lane(centre + sides[(side + 1) % sides.size()], centre + sides[side], LaneKind::arc);
    nodes_[centre + sides[side]].control = Control::roundabout;
  }
}

void Roads::set_status(Tile a, Tile b, LaneStatus status) {
  set_status(lanes_[find_lane(a, b)], status);
  set_status(lanes_[find_lane(b, a)], status);
}

void Roads::book(const Route& route) {
  for (const LaneId id : route) ++lanes_[id].bookings;
}

LaneId Roads::find_lane(Tile from, Tile to) const {
  for (const LaneId exit : nodes_[from].exits) {
    if (lanes_[exit].to == to) return exit;
  }
  return {};
}

LaneId Roads::lane_between(Tile from, Tile to) const {
  const LaneId id = find_lane(from, to);
  return id && lanes_[id].is_open() ? id : LaneId{};
}

int Roads::exits_of_kind(Tile tile, LaneKind kind) const {
  return static_cast<int>(std::ranges::count_if(nodes_[tile].exits, [&](LaneId exit) {
    return lanes_[exit].kind == kind && lanes_[exit].status != LaneStatus::gone;
  }));
}

void Roads::open_lane(Tile from, Tile to, LaneKind kind) {
  const LaneId known = find_lane(from, to);
  Lane& lane = lanes_[known ? known : add_lane(from, to, kind)];
  set_status(lane, LaneStatus::gone);
  lane.kind = kind;
  set_status(lane, LaneStatus::open);
}

// Cars keep right, so on each arm of a box the way out lies clockwise of the way in.
LaneId Roads::add_lane(Tile from, Tile to, LaneKind kind) {
  Lane lane{.from = from, .to = to, .length = distance_between(from, to)};
  lane.start_port = 2 * bearing(from, to) + 1;
  lane.end_port = 2 * bearing(to, from);
  lane.capacity = static_cast<int>((lane.length - box_length) / car_spacing) + 1;
  const LaneId id = lanes_.add(lane);
  nodes_[from].exits.push_back(id);
  if (kind == LaneKind::motorway) motorways_.push_back(id);
  return id;
}

void Roads::set_status(Lane& lane, LaneStatus status) {
  const int change =
      static_cast<int>(status != LaneStatus::gone) - static_cast<int>(lane.status != LaneStatus::gone);
  if (lane.kind != LaneKind::driveway) nodes_[lane.from].streets += change;
  lane.status = status;
}

}  // namespace crosstown::city::sim
