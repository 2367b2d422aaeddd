#include "sim/districts.hpp"

namespace crosstown::sim {
namespace {

std::size_t bit_for(BuildingKind kind, GroupId group) { return 2 * group.value + static_cast<int>(kind); }

}  // namespace

void Districts::join(Tile a, Tile b) {
  a = root_of(a);
  b = root_of(b);
  if (a == b) return;
  if (members_[a].size < members_[b].size) std::swap(a, b);
  members_[b].parent = a;
  members_[a].size += members_[b].size;
  members_[a].buildings |= members_[b].buildings;
}

void Districts::add_building(Tile tile, BuildingKind kind, GroupId group) {
  members_[root_of(tile)].buildings.set(bit_for(kind, group));
}

bool Districts::has_building(Tile tile, BuildingKind kind, GroupId group) const {
  return members_[root_of(tile)].buildings[bit_for(kind, group)];
}

Tile Districts::root_of(Tile tile) const {
  while (members_[tile].parent) tile = *members_[tile].parent;
  return tile;
}

}  // namespace crosstown::sim
