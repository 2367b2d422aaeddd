#include "city/sim/city.hpp"

namespace crosstown::city::sim {

City::City(const GameSettings& chosen, Seed seed)
    : settings(chosen),
      land(chosen, seed),
      roads(land.map()),
      connections(land.map()),
      traffic(chosen, roads, journal),
      lights(chosen.traffic, roads, traffic, journal),
      stock{chosen.upgrades.start_roads} {
  stock.upgrades[events::UpgradeKind::bridge] = chosen.upgrades.start_bridges;
  journal.emplace_back(events::Map{land.map().width, land.map().height});
  land.map().for_each_tile([&](Tile tile) {
    const Ground ground = land.ground_at(tile);
    if (ground != Ground::plain) journal.emplace_back(events::Terrain{ground, centre_of(tile)});
    if (tile.x == 0 && is_rail(ground))
      railways.emplace_back(chosen.trains, Lineside{land, roads, traffic, journal}, tile.y, seed);
  });
  report_area();
}

bool City::widen_to(SimTicks age) {
  const bool is_wider = land.widen_to(age);
  if (is_wider) report_area();
  return is_wider;
}

void City::report_area() {
  const Area area = land.playable();
  journal.emplace_back(events::PlayableArea{centre_of(area.corner), {area.width, area.height}});
  if (console.camera.move != events::CameraMove::pan) apply(*this, overview(events::CameraMove::follow));
}

events::Camera City::view(events::Point centre, Share size, events::CameraMove move) const {
  const auto side = [&](int tiles) { return std::max(one_tile, part_of(one_tile * tiles, size)); };
  return {centre, side(land.playable().width), side(land.playable().height), move};
}

events::Camera City::overview(events::CameraMove move) const {
  return view({one_tile * (land.map().width - 1) / 2, one_tile * (land.map().height - 1) / 2}, whole_share,
              move);
}

void City::settle() {
  std::erase_if(closing, [this](const RemoveRoad& road) { return finish_closing(road); });
  connections.settle(roads, journal);
}

bool City::finish_closing(const RemoveRoad& road) {
  const Lane& there = roads[roads.find_lane(road.from, road.to)];
  if (there.status != LaneStatus::closing) return true;
  if (there.bookings + roads[roads.find_lane(road.to, road.from)].bookings > 0) return false;
  roads.set_status(road.from, road.to, LaneStatus::gone);
  ++stock.roads;
  for (const Tile end : {road.from, road.to}) {
    if (land.use_of(end) != Use::road || roads[end].streets > 0 || roads[end].control != Control::none)
      continue;
    land.set_use(end, roads.exits_of_kind(end, LaneKind::driveway) > 0 ? Use::doorstep : Use::free);
  }
  journal.emplace_back(events::Removal{centre_of(road.from), centre_of(road.to), true});
  return true;
}

}  // namespace crosstown::city::sim
