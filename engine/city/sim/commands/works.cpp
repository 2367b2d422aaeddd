// What each command does.
#include "city/sim/city.hpp"

namespace crosstown::city::sim {
namespace {

using events::UpgradeKind;

struct Works {
  City& city;

  void tell(const events::Payload& what) const { city.journal.push_back(what); }
  void tell_upgrade(UpgradeKind kind, Tile at, Tile to) const {
    tell(events::Upgrade{kind, centre_of(at), centre_of(to).x, centre_of(to).y});
  }

  void claim(Tile tile, Use use) const {
    if (city.land.ground_at(tile) == Ground::tree) (*this)(Fell{tile});
    city.land.set_use(tile, use);
  }

  void join(Tile a, Tile b, LaneKind kind) const {
    city.roads.join(a, b, kind);
    city.connections.join(a, b);
  }

  void operator()(const Build& build) const {
    const Site& site = build.site;
    claim(site.tile, Use::building);
    if (city.land.use_of(site.doorstep) == Use::free) claim(site.doorstep, Use::doorstep);
    join(site.tile, site.doorstep, LaneKind::driveway);
    city.connections.add(site);
    if (site.kind == BuildingKind::destination)
      return tell(
          events::Destination{city.buildings.add(Destination{site}), site.group, centre_of(site.tile)});
    House house{site};
    while (std::ssize(house.parked) < city.settings.growth.cars_per_house)
      house.parked.push_back(city.traffic.add_car(site.group));
    tell(events::House{city.buildings.add(std::move(house)), site.group, centre_of(site.tile)});
  }

  void operator()(const DrawRoad& road) const {
    if (city.roads.lane_between(road.from, road.to)) return;
    if (const auto crossing = city.land.crossing_begun_by(road.from, road.to))
      tell_upgrade(*crossing, road.to, road.to);
    claim(road.from, Use::road);
    claim(road.to, Use::road);
    join(road.from, road.to, LaneKind::street);
    tell(events::Road{centre_of(road.from), centre_of(road.to)});
  }

  void operator()(const RemoveRoad& road) const {
    city.roads.set_status(road.from, road.to, LaneStatus::closing);
    city.closing.push_back(road);
    city.connections.note_cut();
    tell(events::Removal{centre_of(road.from), centre_of(road.to)});
  }

  void operator()(const PlaceLight& light) const {
    city.lights.add(light.tile);
    tell_upgrade(UpgradeKind::light, light.tile, light.tile);
  }

  void operator()(const PlaceRoundabout& roundabout) const {
    const Tile centre = roundabout.centre;
    claim(centre, Use::island);
    city.roads.add_roundabout(centre);
    for (const Tile side : sides) {
      claim(centre + side, Use::road);
      city.connections.join(centre + sides.front(), centre + side);
      if (city.roads.lane_between(centre, centre + side)) (*this)(RemoveRoad{centre, centre + side});
    }
    tell_upgrade(UpgradeKind::roundabout, centre, centre);
  }

  void operator()(const BuildMotorway& motorway) const {
    claim(motorway.from, Use::road);
    claim(motorway.to, Use::road);
    join(motorway.from, motorway.to, LaneKind::motorway);
    tell_upgrade(UpgradeKind::motorway, motorway.from, motorway.to);
  }

  void operator()(const Fell& fell) const {
    city.land.clear_tree(fell.tile);
    tell(events::Felling{centre_of(fell.tile)});
  }

  void operator()(const AddRequest& request) const {
    ++city.buildings[request.destination].open_requests;
    tell(events::Request{request.destination});
  }

  void operator()(const SendTrain& train) const {
    std::ranges::find(city.railways, train.row, &Railway::row)->send_train();
  }

  void operator()(const events::Expansion& expansion) const {
    change(city.buildings[expansion.destination].expanded, true, expansion);
  }

  void operator()(const events::Drag& drag) const { tell(drag); }
  void operator()(const events::Camera& camera) const { tell(city.console.camera = camera); }
  void operator()(const events::Edit& edit) const { change(city.console.editing, edit.on, edit); }
  void operator()(const events::Screen& screen) const { change(city.console.screen, screen.name, screen); }
  void operator()(const events::Speed& speed) const { change(city.console.speed, speed.speed, speed); }
  void operator()(const events::Night& night) const { change(city.console.night, night.on, night); }

  template <class Value>
  void change(Value& state, Value value, const events::Payload& news) const {
    if (std::exchange(state, value) != value) tell(news);
  }
};

}  // namespace

Refusal apply(City& city, const Command& command) {
  const Refusal refusal = why_not(city, command);
  if (!refusal) std::visit(Works{city}, command);
  return refusal;
}

}  // namespace crosstown::city::sim
