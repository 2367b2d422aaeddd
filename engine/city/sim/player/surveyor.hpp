// Plans where a new road goes.
#pragma once

#include "city/sim/city.hpp"
#include "city/sim/path_search.hpp"

namespace crosstown::city::sim {

// Remembers where cars have been queueing lately.

class Lookout {
 public:
  explicit Lookout(const City& city) : city_(city), waits_(city.land.map()) {}

  /// Call it once a game hour.
  void watch();
  /// About how many hours cars have waited here over the last two days.
  int waits_at(Tile tile) const { return waits_[tile]; }
  /// The junctions with a queue and no control, worst first.
  std::vector<Tile> worst_junctions() const;
  /// The destination nearest to losing the game. Empty if none has a request open.
  DestinationId neediest() const;

 private:
  const City& city_;
  Grid<int> waits_;
  /// The tiles whose count is not zero.
  std::vector<Tile> noticed_;
  int hours_ = 0;
};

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

}  // namespace crosstown::city::sim
