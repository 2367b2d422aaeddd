#include "city/sim/game.hpp"
#include "city/sim/traffic_rules.hpp"
#include "support/property.hpp"

namespace crosstown::city::sim {
namespace {

GameSettings any_crowded_city() {
  GameSettings settings;
  settings.map = {.width = any_between(12, 24),
                  .height = any_between(10, 16),
                  .groups = any_between(1, 5),
                  .start_size = whole_share};
  settings.growth.start_destinations = any_between(3, 8);
  settings.growth.start_houses = any_between(10, 30);
  settings.growth.cars_per_house = any_between(2, 6);
  settings.growth.level_off_week = 0;
  settings.demand.request_every = {any_between(10, 45)};
  settings.traffic.speed = {any_between(1500, 4000)};
  settings.trains.every = game_seconds(any_between(5, 30));
  settings.upgrades.start_roads = 1000;
  settings.player.skill = percent(any_between(0, 100));
  settings.player.draw_time = {};
  settings.player.every = {{}, {}, {}, {}, {}, {}, one_second};
  settings.upgrades.screen_time = {};
  return settings;
}

/// Drives a city as Game does, but lets the test meddle with it and look at it after every tick.
class Inspection {
 public:
  Inspection(const GameSettings& settings, Seed seed)
      : city(settings, seed), growth_(city, seed), demand_(city, seed), trips_(city), player_(city, seed) {
    growth_.found_city();
    city.stock.upgrades = {{3, 3, 3, 3, 3}};
  }

  void tick(bool with_demand) {
    player_.step(one_second * now.count / one_game_second.count);
    if (now % one_game_hour == SimTicks{}) player_.watch_traffic();
    city.settle();
    if (with_demand) demand_.tick(now, {});
    city.lights.tick();
    for (Railway& railway : city.railways) railway.tick();
    trips_.tick(now);
    now += SimTicks{1};
    city.journal.clear();
    RC_ASSERT(rules_.broken_law() == "");
  }

  int cars_at_home() const {
    std::size_t count = 0;
    for (const House& house : city.buildings.houses()) count += house.parked.size();
    return static_cast<int>(count);
  }

  City city;
  SimTicks now;

 private:
  Growth growth_;
  Demand demand_;
  Trips trips_;
  Player player_;
  TrafficRules rules_{city.roads, city.traffic};
};

}  // namespace

TEST_CASE(
    "laws: in any crowded city, with roads torn up under the cars, the laws hold and every car gets home") {
  check_property(16, [] {
    const GameSettings settings = any_crowded_city();
    const Seed seed = any_between(0, 1'000'000);
    Inspection game(settings, seed);
    Rng vandal(seed, "vandal");
    while (game.now < game_seconds(40)) {
      game.tick(true);
      const Tile tile = game.city.land.map().any_tile(vandal);
      if (game.now.count % 8 == 0) apply(game.city, RemoveRoad{tile, tile + vandal.pick(sides)});
    }
    const int cars = game.city.traffic.cars().size();
    RC_ASSERT(game.cars_at_home() < cars);
    while (game.cars_at_home() < cars && game.now < game_seconds(1200)) game.tick(false);
    RC_ASSERT(game.cars_at_home() == cars);
    for (const Lane& lane : game.city.roads.lanes()) RC_ASSERT(lane.bookings == 0 && lane.load == 0);
  });
}

}  // namespace crosstown::city::sim
