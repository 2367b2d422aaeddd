#include "sim/traffic/router.hpp"

namespace crosstown::sim {
namespace {

constexpr int tile_cost = 10;
constexpr int junction_cost = 8;
constexpr int queue_cost = 15;
/// Streets wind and meet, so a tile as the crow flies costs more than one. Saying so spares most of the
/// search.
constexpr int expected_tile_cost = 14;

}  // namespace

Route Router::route(Tile from, Tile to) {
  search_.start(from, to, expected_tile_cost);
  while (const auto tile = search_.next()) {
    if (*tile == to) return trace(from, to);
    for (const LaneId exit : roads_[*tile].exits) {
      const Lane& lane = roads_[exit];
      const bool is_another_driveway = lane.kind == LaneKind::driveway && lane.from != from && lane.to != to;
      if (!is_another_driveway) search_.reach(lane.to, cost_of(lane), exit);
    }
  }
  return {};
}

int Router::cost_of(const Lane& lane) const {
  return tile_cost + (roads_[lane.to].is_junction() ? junction_cost : 0) + (lane.is_full() ? queue_cost : 0);
}

Route Router::trace(Tile from, Tile to) const {
  Route route;
  route.reserve(2 * steps_between(from, to));
  for (Tile tile = to; tile != from; tile = roads_[route.back()].from) route.push_back(search_.step_to(tile));
  std::ranges::reverse(route);
  return route;
}

}  // namespace crosstown::sim
