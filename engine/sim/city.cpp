#include "sim/city.hpp"

namespace crosstown::sim {

City::City(const Settings& chosen)
    : settings(chosen),
      land(chosen.map),
      roads(chosen.map.area()),
      districts(chosen.map.area()),
      traffic(chosen, roads, journal) {
  journal.emplace_back(events::Map{chosen.map.width, chosen.map.height});
}

Refusal City::apply(const Command& command) {
  changed_ = true;
  return std::visit([&](const auto& what) { return carry_out(what); }, command);
}

void City::report_connections() {
  if (!std::exchange(changed_, false)) return;
  std::vector<Site> still_unconnected;
  for (const Site& site : unconnected) {
    if (districts.has_building(site.tile, site.partner_kind(), site.group)) {
      journal.emplace_back(events::Connection{site.group, centre_of(site.tile)});
    } else {
      still_unconnected.push_back(site);
    }
  }
  unconnected = std::move(still_unconnected);
}

Refusal City::carry_out(const Build& build) {
  const Site& site = build.site;
  const int cars = site.kind == BuildingKind::house ? settings.growth.cars_per_house : 0;
  if (!land.can_take_building(site.tile)) return "the tile is not free";
  if (!land.can_take_road(site.doorstep)) return "its doorstep is blocked";
  if (traffic.cars().size() + cars > limits::cars) return "the city is at the limit of 20,000 cars";

  land.set_use(site.tile, Use::building);
  if (land.use_of(site.doorstep) == Use::free) land.set_use(site.doorstep, Use::doorstep);
  roads.join(site.tile, site.doorstep, LaneKind::driveway);
  districts.join(site.tile, site.doorstep);
  districts.add_building(site.tile, site.kind, site.group);
  unconnected.push_back(site);
  if (site.kind == BuildingKind::house) {
    House house{site};
    for (int car = 0; car < cars; ++car) house.parked.push_back(traffic.add_car(site.group));
    journal.emplace_back(events::House{buildings.add(std::move(house)), site.group, centre_of(site.tile)});
  } else {
    journal.emplace_back(
        events::Destination{buildings.add(Destination{site}), site.group, centre_of(site.tile)});
  }
  return {};
}

Refusal City::carry_out(const DrawRoad& road) {
  if (!land.can_take_road(road.from) || !land.can_take_road(road.to)) return "a building is in the way";
  if (roads.lane_between(road.from, road.to)) return {};
  land.set_use(road.from, Use::road);
  land.set_use(road.to, Use::road);
  roads.join(road.from, road.to, LaneKind::street);
  districts.join(road.from, road.to);
  journal.emplace_back(events::Road{centre_of(road.from), centre_of(road.to)});
  return {};
}

}  // namespace crosstown::sim
