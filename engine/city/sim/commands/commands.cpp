#include "city/sim/commands/commands.hpp"

#include "city/sim/city.hpp"
#include "core/types.hpp"

namespace crosstown::city::sim {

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
