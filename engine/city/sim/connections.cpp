#include "city/sim/connections.hpp"

namespace crosstown::city::sim {

void Connections::add(const Site& site) {
  districts_.add_building(site.tile, site.kind, site.group);
  unconnected_.push_back(site);
  is_changed_ = true;
}

void Connections::join(Tile a, Tile b) {
  districts_.join(a, b);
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

void Connections::redraw_districts(const Roads& roads) {
  districts_ = Districts(map_);
  for (const Lane& lane : roads.lanes()) {
    if (lane.is_open()) districts_.join(lane.from, lane.to);
  }
  for (const auto* sites : {&connected_, &unconnected_}) {
    for (const Site& site : *sites) districts_.add_building(site.tile, site.kind, site.group);
  }
  for (const Site& site : std::exchange(connected_, {}))
    (has_partner(site) ? connected_ : unconnected_).push_back(site);
}

}  // namespace crosstown::city::sim
