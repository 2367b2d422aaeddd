// The parts of the playable area that roads can join without a bridge or a tunnel.
#pragma once

#include "sim/map/land.hpp"

namespace crosstown::sim {

class Regions {
 public:
  explicit Regions(const Land& land);

  bool are_same(Tile a, Tile b) const { return numbers_[a] == numbers_[b]; }
  /// In tiles. Zero on water and mountains.
  int size_at(Tile tile) const { return sizes_[numbers_[tile]]; }

 private:
  void flood_from(Tile start, const Land& land);

  Grid<int> numbers_;
  std::vector<int> sizes_{0};
};

}  // namespace crosstown::sim
