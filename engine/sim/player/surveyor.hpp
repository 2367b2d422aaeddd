// Plans where a new road goes.
#pragma once

#include "sim/path_search.hpp"
#include "sim/player/lookout.hpp"
#include "sim/player/plan.hpp"

namespace crosstown::sim {

class Surveyor {
 public:
  Surveyor(const City& city, const Lookout& lookout, Seed seed)
      : city_(city), lookout_(lookout), search_(city.land.map()), rng_(seed, "surveyor") {}

  /// The pieces still missing from a good road between two tiles. Empty if there is none within the budget.
  Plan plan(Tile from, Tile to);

 private:
  struct Terms {
    bool may_cross;
    /// What a new piece counts for, against 10 for one that is there.
    int new_piece_cost;
  };

  Plan search(Tile from, Tile to, Terms terms);
  void look_around(Tile tile, Terms terms);
  bool may_draw(Tile from, Tile to, Terms terms) const;
  int cost_of_new_piece(Tile from, Tile to, Terms terms);
  int cost_of_traffic(Tile tile) const;

  const City& city_;
  const Lookout& lookout_;
  /// Each step is the tile that it came from.
  PathSearch<Tile> search_;
  Rng rng_;
};

}  // namespace crosstown::sim
