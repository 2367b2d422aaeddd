// Plans where a new road goes.
#pragma once

#include <deque>

#include "sim/city.hpp"
#include "sim/path_search.hpp"

namespace crosstown::sim {

class Surveyor {
 public:
  Surveyor(const City& city, Seed seed)
      : city_(city), search_(city.settings.map.area()), rng_(seed, "surveyor") {}

  /// The pieces still missing from a good road between two tiles. Empty if there is no way.
  std::deque<DrawRoad> plan(Tile from, Tile to);

 private:
  int cost_of_step(Tile from, Tile to);

  const City& city_;
  /// Each step is the tile that it came from.
  PathSearch<Tile> search_;
  Rng rng_;
};

}  // namespace crosstown::sim
