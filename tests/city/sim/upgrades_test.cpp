#include "city/sim/played.hpp"

namespace crosstown::city::sim {
namespace {

std::string crossroads(const std::string& commands) {
  return drawn(
             {".....b.....", ".....#.....", ".....#.....", ".....#.....", "a#########A", ".....#.....",
              ".....#.....", ".....#.....", ".....B....."},
             commands + "{do: request, tile: [10, 4], count: 200}, {do: request, tile: [5, 8], count: 200}") +
         "growth: {cars_per_house: 60}";
}

std::string divided_by(char mark) {
  return drawn({fmt::format("....{0}{0}....", mark), fmt::format("a...{0}{0}...A", mark),
                fmt::format("....{0}{0}....", mark)},
               "{do: request, tile: [9, 1]}") +
         "player: {enabled: true}\n";
}

}  // namespace

TEST_CASE("upgrades: a light or a roundabout carries more cars than a plain junction") {
  const int plain = Played(crossroads("")).score();
  const Played lit(crossroads("{do: light, tile: [5, 4]},"));
  CHECK(lit.score() > plain * 5 / 4);
  CHECK(lit.all<events::Light>().size() > 8);
  CHECK(std::ranges::count(lit.all<events::Car>(), events::CarState::at_light, &events::Car::state) > 8);
  CHECK(Played(crossroads("{do: roundabout, tile: [5, 4]},")).score() > plain * 5 / 4);
}

TEST_CASE("upgrades: cars go a little out of their way for a motorway, and arrive sooner") {
  const std::vector<std::string> rows{"..a.........................", "###########################A"};
  const std::string request = "{do: request, tile: [27, 1]}";
  const double by_street = Played(drawn(rows, request)).first_delivery();
  const Played fast(drawn(rows, "{do: motorway, tile: [1, 1], to: [26, 1]}," + request));
  CHECK(fast.first_delivery() < by_street * 0.75);
  CHECK(fast.all<events::Car>().size() > 40);
}

TEST_CASE("upgrades: the player crosses water only with a bridge, and a mountain only with a tunnel") {
  const Played bridged(divided_by('~'));
  CHECK(bridged.score() == 1);
  REQUIRE(bridged.all<events::Upgrade>().size() == 1);
  CHECK(bridged.all<events::Upgrade>()[0].kind == events::UpgradeKind::bridge);
  CHECK(Played(divided_by('~'), {"upgrades.start_bridges=0"}).score() == 0);
  CHECK(Played(divided_by('~'), {"upgrades.start_roads=4"}).score() == 0);

  const Played tunnelled(divided_by('^'), {"upgrades.offered=tunnel", "duration=200"});
  CHECK(tunnelled.first_delivery() > tunnelled.all<events::Pick>().at(0).second);
  CHECK(tunnelled.all<events::Upgrade>().at(0).kind == events::UpgradeKind::tunnel);
}

}  // namespace crosstown::city::sim
