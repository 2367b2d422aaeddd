// Which buildings can reach a partner of their group. A *district* is the tiles that roads have joined.
#pragma once

#include <bitset>

#include "city/sim/buildings.hpp"
#include "city/sim/traffic/traffic.hpp"

namespace crosstown::city::sim {

class Connections {
 public:
  explicit Connections(Area map) : map_(map), members_(map) {}

  void add(const Site& site);
  void join(Tile a, Tile b);
  /// A road has closed. The answers below are stale until `settle`.
  void note_cut() { is_cut_ = true; }
  /// Catches up with the changes, and tells of the buildings that they have connected.
  void settle(const Roads& roads, Journal& journal);

  bool are_joined(Tile a, Tile b) const { return root_of(a) == root_of(b); }
  bool has_partner(const Site& site) const {
    return members_[root_of(site.tile)].buildings[bit_for(site.partner_kind(), site.group)];
  }
  /// Oldest first, as of the last `settle`.
  const std::vector<Site>& unconnected() const { return unconnected_; }

 private:
  /// Each district is a union-find tree. Only a root's size and buildings count.
  struct Member {
    std::optional<Tile> parent;
    int size = 1;
    std::bitset<2 * limits::groups> buildings;
  };

  static std::size_t bit_for(BuildingKind kind, GroupId group) {
    return 2 * group.value + static_cast<int>(kind);
  }
  Tile root_of(Tile tile) const;
  void merge_districts(Tile a, Tile b);
  void mark(const Site& site) { members_[root_of(site.tile)].buildings.set(bit_for(site.kind, site.group)); }
  void redraw_districts(const Roads& roads);

  Area map_;
  Grid<Member> members_;
  std::vector<Site> connected_;
  std::vector<Site> unconnected_;
  bool is_changed_ = false;
  bool is_cut_ = false;
};

}  // namespace crosstown::city::sim
