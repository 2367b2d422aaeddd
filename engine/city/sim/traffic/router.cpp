#include "city/sim/traffic/router.hpp"

namespace crosstown::city::sim {
namespace {

constexpr int tile_cost = 10;
constexpr int motorway_tile_cost = 5;
constexpr int junction_cost = 8;
constexpr int queue_cost = 15;
/// Streets wind and meet, so a tile as the crow flies costs more than one. Saying so spares most of the
/// search.
constexpr int expected_tile_cost = 14;

}  // namespace

Route Router::route(Tile from, Tile to, LaneId avoiding) {
  search_.start(from, to, expected_tile_cost);
  aim_for_motorway(from, to);
  while (const auto tile = search_.next()) {
    if (*tile == to) return trace(from, to);
    for (const LaneId exit : roads_[*tile].exits) {
      const Lane& lane = roads_[exit];
      const bool is_another_driveway = lane.kind == LaneKind::driveway && lane.from != from && lane.to != to;
      if (!lane.is_open() || is_another_driveway || exit == avoiding || search_.is_taken(lane.to)) continue;
      for (const LaneId onward : roads_[lane.to].exits) __builtin_prefetch(&roads_[onward]);
      search_.reach(lane.to, cost_of(lane), exit);
    }
  }
  return {};
}

// A search that heads straight for its goal would miss a motorway that starts a little out of the way.
void Router::aim_for_motorway(Tile from, Tile to) {
  int least = steps_between(from, to) * expected_tile_cost;
  for (const LaneId id : roads_.motorways()) {
    const Lane& lane = roads_[id];
    const int onward = cost_of(lane) + steps_between(lane.to, to) * expected_tile_cost;
    const int total = steps_between(from, lane.from) * expected_tile_cost + onward;
    if (total >= least) continue;
    least = total;
    search_.expect_shortcut(lane.from, onward);
  }
}

int Router::cost_of(const Lane& lane) const {
  const int length_cost = lane.kind == LaneKind::motorway
                              ? static_cast<int>(lane.length * motorway_tile_cost / one_tile)
                              : tile_cost;
  return length_cost + (roads_[lane.to].is_give_way() ? junction_cost : 0) +
         (lane.is_full() ? queue_cost : 0);
}

Route Router::trace(Tile from, Tile to) const {
  Route route;
  route.reserve(2 * steps_between(from, to));
  for (Tile tile = to; tile != from; tile = roads_[route.back()].from) route.push_back(search_.step_to(tile));
  std::ranges::reverse(route);
  return route;
}

}  // namespace crosstown::city::sim
