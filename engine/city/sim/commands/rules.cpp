// What each command needs, and what it costs.
#include "city/sim/city.hpp"

namespace crosstown::city::sim {
namespace {

constexpr std::string_view outside = "it is outside the playable area";

struct Rules {
  const City& city;
  const Land& land = city.land;
  const Roads& roads = city.roads;

  bool is_playable(Tile a, Tile b) const {
    return land.playable().contains(a) && land.playable().contains(b);
  }

  Refusal operator()(const Build& build) const {
    const Site& site = build.site;
    const int cars = site.kind == BuildingKind::house ? city.settings.growth.cars_per_house : 0;
    if (!land.playable().contains(site.tile)) return outside;
    if (!land.can_take_building(site.tile)) return "the tile is not free";
    if (steps_between(site.tile, site.doorstep) != 1 || !land.is_open(site.doorstep))
      return "it has no open tile beside it for a driveway";
    if (city.traffic.cars().size() + cars > events::most_cars)
      return "the city is at the limit of 20,000 cars";
    return {};
  }

  Refusal operator()(const DrawRoad& road) const {
    if (!is_playable(road.from, road.to)) return outside;
    if (!land.can_take_road(road.from) || !land.can_take_road(road.to))
      return "a building, station or roundabout is in the way";
    if (land.runs_along_rails(road.from, road.to)) return "a road cannot run along rails";
    return {};
  }

  Refusal operator()(const RemoveRoad& road) const {
    if (!is_playable(road.from, road.to)) return outside;
    const LaneId lane = roads.lane_between(road.from, road.to);
    if (!lane || roads[lane].kind != LaneKind::street) return "there is no road there";
    return {};
  }

  Refusal operator()(const PlaceLight& light) const {
    if (!land.playable().contains(light.tile)) return outside;
    if (!roads[light.tile].is_give_way() || !land.can_take_road(light.tile))
      return "a light needs a plain junction of three roads or more";
    return {};
  }

  Refusal operator()(const PlaceRoundabout& roundabout) const {
    const auto has_room = [&](Tile side) {
      return land.is_open(roundabout.centre + side) &&
             roads[roundabout.centre + side].control == Control::none;
    };
    if (!has_room({}) || !std::ranges::all_of(sides, has_room))
      return "a roundabout needs its tile and the four beside it clear of all but plain roads";
    if (roads.exits_of_kind(roundabout.centre, LaneKind::motorway) > 0) return "a motorway ends there";
    return {};
  }

  Refusal operator()(const BuildMotorway& motorway) const {
    if (!is_playable(motorway.from, motorway.to)) return outside;
    if (steps_between(motorway.from, motorway.to) < 3) return "a motorway is three tiles long or more";
    for (const Tile end : {motorway.from, motorway.to}) {
      if (!land.is_open(end)) return "a motorway must end on open land or a road";
      if (roads.exits_of_kind(end, LaneKind::motorway) > 0) return "another motorway ends there";
    }
    return {};
  }

  Refusal operator()(const Fell& fell) const {
    if (!land.map().contains(fell.tile) || land.ground_at(fell.tile) != Ground::tree)
      return "there is no tree there";
    return {};
  }

  Refusal operator()(const SendTrain& train) const {
    const auto line = std::ranges::find(city.railways, train.row, &Railway::row);
    if (line == city.railways.end()) return "there is no rail line in that row";
    if (line->is_running()) return "the last train is still on the line";
    return {};
  }

  Refusal operator()(const auto& /*always_allowed*/) const { return {}; }
};

}  // namespace

Refusal why_not(const City& city, const Command& command) { return std::visit(Rules{city}, command); }

void Stock::add(const Stock& other, int times) {
  roads += other.roads * times;
  for (std::size_t kind = 0; kind < upgrades.items.size(); ++kind)
    upgrades.items[kind] += other.upgrades.items[kind] * times;
}

bool Stock::covers(const Stock& price) const {
  return roads >= price.roads &&
         std::ranges::equal(upgrades.items, price.upgrades.items, std::greater_equal{});
}

// A closing road has not been refunded yet, so it opens again for nothing.
Stock price_of(const City& city, const Command& command) {
  using events::UpgradeKind;
  Stock price;
  match(
      command,
      [&](const DrawRoad& road) {
        const LaneId lane = city.roads.find_lane(road.from, road.to);
        price.roads = lane && city.roads[lane].status != LaneStatus::gone ? 0 : 1;
        if (const auto crossing = city.land.crossing_begun_by(road.from, road.to))
          price.upgrades[*crossing] = 1;
      },
      [&](const PlaceLight&) { price.upgrades[UpgradeKind::light] = 1; },
      [&](const PlaceRoundabout&) { price.upgrades[UpgradeKind::roundabout] = 1; },
      [&](const BuildMotorway&) { price.upgrades[UpgradeKind::motorway] = 1; });
  return price;
}

Refusal buy(City& city, const Command& command) {
  if (const Refusal refusal = why_not(city, command)) return refusal;
  const Stock price = price_of(city, command);
  if (!city.stock.covers(price)) return "the player cannot afford it";
  city.stock.add(price, -1);
  return apply(city, command);
}

}  // namespace crosstown::city::sim
