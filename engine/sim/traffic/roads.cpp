#include "sim/traffic/roads.hpp"

#include <algorithm>

namespace crosstown::sim {
namespace {

int bearing(Tile from, Tile to) {
  return static_cast<int>(std::ranges::find(compass, to - from) - compass.begin());
}

}  // namespace

void Roads::join(Tile a, Tile b, LaneKind kind) {
  add_lane(a, b, kind);
  add_lane(b, a, kind);
}

LaneId Roads::lane_between(Tile from, Tile to) const {
  for (const LaneId exit : nodes_[from].exits) {
    if (lanes_[exit].to == to) return exit;
  }
  return {};
}

// Cars keep right, so on each arm of a box the way out lies clockwise of the way in.
void Roads::add_lane(Tile from, Tile to, LaneKind kind) {
  Lane lane{.from = from, .to = to, .kind = kind};
  lane.start_port = 2 * bearing(from, to) + 1;
  lane.end_port = 2 * bearing(to, from);
  lane.capacity = static_cast<int>((lane.length - box_length) / car_spacing) + 1;
  nodes_[from].exits.push_back(lanes_.add(lane));
  if (kind == LaneKind::street) ++nodes_[from].streets;
}

}  // namespace crosstown::sim
