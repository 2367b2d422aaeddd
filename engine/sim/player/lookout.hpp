// Remembers where cars have been queueing lately.
#pragma once

#include "sim/city.hpp"

namespace crosstown::sim {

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

}  // namespace crosstown::sim
