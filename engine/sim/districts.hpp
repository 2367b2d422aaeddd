// Which tiles are joined by road, and which groups have buildings in each such district.
#pragma once

#include <bitset>
#include <optional>

#include "sim/grid.hpp"

namespace crosstown::sim {

enum class BuildingKind { house, destination };

class Districts {
 public:
  explicit Districts(Area map) : members_(map) {}

  void join(Tile a, Tile b);
  void add_building(Tile tile, BuildingKind kind, GroupId group);

  bool are_joined(Tile a, Tile b) const { return root_of(a) == root_of(b); }
  bool has_building(Tile tile, BuildingKind kind, GroupId group) const;

 private:
  /// A union-find tree. Only a root's size and buildings count.
  struct Member {
    std::optional<Tile> parent;
    int size = 1;
    std::bitset<2 * limits::groups> buildings;
  };

  Tile root_of(Tile tile) const;

  Grid<Member> members_;
};

}  // namespace crosstown::sim
