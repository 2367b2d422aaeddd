// Roads laid by hand, with streams of cars between driveways.
#pragma once

#include "city/sim/traffic/router.hpp"
#include "city/sim/traffic_rules.hpp"
#include "support/check.hpp"

namespace crosstown::city::sim {

struct Track {
  GameSettings settings;
  Journal journal;
  Roads roads{settings.map.area()};
  Traffic traffic{settings, roads, journal};
  Router router{settings.map.area(), roads};
  TrafficRules rules{roads, traffic};
  SimTicks now;
  std::vector<events::CarId> arrived;

  /// A straight street with a driveway at each end.
  void street(Tile from, Tile to) {
    const int length = steps_between(from, to);
    const Tile step{(to.x - from.x) / length, (to.y - from.y) / length};
    for (Tile tile = from; tile != to; tile = tile + step) {
      roads.join(tile, tile + step,
                 tile == from || tile + step == to ? LaneKind::driveway : LaneKind::street);
    }
  }

  void send(int cars, const Route& route) {
    REQUIRE(!route.empty());
    while (cars-- > 0) traffic.send(traffic.add_car({0}), route);
  }
  void send(int cars, Tile from, Tile to) { send(cars, router.route(from, to)); }

  void tick() {
    for (const events::CarId car : traffic.tick(now)) arrived.push_back(car);
    now += SimTicks{1};
    if (const std::string law = rules.broken_law(); !law.empty()) FAIL(law);
  }

  /// Runs until every car has arrived, and returns how long that took.
  SimTicks drain() {
    while (std::ssize(arrived) < traffic.cars().size() && now < game_seconds(1200)) tick();
    REQUIRE(std::ssize(arrived) == traffic.cars().size());
    return now;
  }

  int reports_of(events::CarState state) const {
    return static_cast<int>(std::ranges::count_if(journal, [&](const events::Payload& what) {
      const auto* car = what.as<events::Car>();
      return car != nullptr && car->state == state;
    }));
  }
};

}  // namespace crosstown::city::sim
