// Finds a quick route, given the junctions and queues of the moment.
#pragma once

#include "city/sim/path_search.hpp"
#include "city/sim/traffic/roads.hpp"

namespace crosstown::city::sim {

class Router {
 public:
  Router(Area map, const Roads& roads) : roads_(roads), search_(map) {}

  /// Empty if there is none.
  Route route(Tile from, Tile to, LaneId avoiding = {});

 private:
  void aim_for_motorway(Tile from, Tile to);
  int cost_of(const Lane& lane) const;
  Route trace(Tile from, Tile to) const;

  const Roads& roads_;
  PathSearch<LaneId> search_;
};

}  // namespace crosstown::city::sim
