// Which buildings can reach a partner of their group.
#pragma once

#include "city/sim/buildings.hpp"
#include "city/sim/journal.hpp"
#include "city/sim/traffic/roads.hpp"

namespace crosstown::city::sim {

class Connections {
 public:
  explicit Connections(Area map) : map_(map), districts_(map) {}

  void add(const Site& site);
  void join(Tile a, Tile b);
  /// A road has closed. The answers below are stale until `settle`.
  void note_cut() { is_cut_ = true; }
  /// Catches up with the changes, and tells of the buildings that they have connected.
  void settle(const Roads& roads, Journal& journal);

  bool are_joined(Tile a, Tile b) const { return districts_.are_joined(a, b); }
  bool has_partner(const Site& site) const {
    return districts_.has_building(site.tile, site.partner_kind(), site.group);
  }
  /// Oldest first, as of the last `settle`.
  const std::vector<Site>& unconnected() const { return unconnected_; }

 private:
  void redraw_districts(const Roads& roads);

  Area map_;
  Districts districts_;
  std::vector<Site> connected_;
  std::vector<Site> unconnected_;
  bool is_changed_ = false;
  bool is_cut_ = false;
};

}  // namespace crosstown::city::sim
