#include "city/sim/connections.hpp"

namespace crosstown::city::sim {

void Connections::add(const Site& site) {
  mark(site);
  unconnected_.push_back(site);
  is_changed_ = true;
}

void Connections::join(Tile a, Tile b) {
  merge_districts(a, b);
  is_changed_ = true;
}

void Connections::settle(const Roads& roads, Journal& journal) {
  if (std::exchange(is_cut_, false)) redraw_districts(roads);
  if (!std::exchange(is_changed_, false)) return;
  for (const Site& site : std::exchange(unconnected_, {})) {
    if (has_partner(site)) journal.emplace_back(events::Connection{site.group, centre_of(site.tile)});
    (has_partner(site) ? connected_ : unconnected_).push_back(site);
  }
}

Tile Connections::root_of(Tile tile) const {
  while (members_[tile].parent) tile = *members_[tile].parent;
  return tile;
}

void Connections::merge_districts(Tile a, Tile b) {
  a = root_of(a);
  b = root_of(b);
  if (a == b) return;
  if (members_[a].size < members_[b].size) std::swap(a, b);
  members_[b].parent = a;
  members_[a].size += members_[b].size;
  members_[a].buildings |= members_[b].buildings;
}

void Connections::redraw_districts(const Roads& roads) {
  members_ = Grid<Member>(map_);
  for (const Lane& lane : roads.lanes()) {
    if (lane.is_open()) merge_districts(lane.from, lane.to);
  }
  for (const auto* sites : {&connected_, &unconnected_}) {
    for (const Site& site : *sites) mark(site);
  }
  for (const Site& site : std::exchange(connected_, {}))
    (has_partner(site) ? connected_ : unconnected_).push_back(site);
}

}  // namespace crosstown::city::sim
