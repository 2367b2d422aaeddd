#include "sim/game.hpp"

#include <set>

#include "sim/traffic_rules.hpp"
#include "support/check.hpp"

namespace crosstown::sim {

TEST_CASE("game: groups arrive, get roads, and have their requests served") {
  const Settings settings;
  for (Seed seed = 1; seed <= 5; ++seed) {
    Game game(settings, seed);
    std::set<GroupId> connected;
    int requests = 0;
    int deliveries = 0;
    for (auto event = game.next(); event->time < one_minute * 5; event = game.next()) {
      if (const auto* connection = event->as<events::Connection>()) connected.insert(connection->group);
      requests += event->as<events::Request>() != nullptr ? 1 : 0;
      deliveries += event->as<events::Delivery>() != nullptr ? 1 : 0;
      REQUIRE(deliveries <= requests);
    }
    CHECK(connected.size() == 5);
    CHECK(requests > 150);
    CHECK(deliveries > requests * 8 / 10);
  }
}

}  // namespace crosstown::sim
