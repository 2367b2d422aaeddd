#include "city/sim/track.hpp"

namespace crosstown::city::sim {

using events::CarState;

TEST_CASE("traffic: a lone car speeds up, cruises and parks, and never stops on the way") {
  Track track;
  track.street({0, 5}, {21, 5});
  track.send(1, {0, 5}, {21, 5});
  CHECK(ratio(track.drain(), one_game_second) == doctest::Approx(21 / 2.1).epsilon(0.05));
  CHECK(track.reports_of(CarState::full_speed) > 15);
  CHECK(track.reports_of(CarState::nearly_there) == 2);
  CHECK(track.reports_of(CarState::held) == 0);
  CHECK(track.journal.back().as<events::Car>()->at.x == one_tile * 21);
}

TEST_CASE("traffic: crossing streams queue at the junction, and take turns") {
  Track track;
  track.street({0, 5}, {10, 5});
  track.street({5, 0}, {5, 10});
  track.send(20, {0, 5}, {10, 5});
  track.send(20, {5, 0}, {5, 10});
  track.drain();
  CHECK(track.reports_of(CarState::at_junction) > 10);
  CHECK(track.reports_of(CarState::held) > 10);
  const auto early_from_west = std::count_if(track.arrived.begin(), track.arrived.begin() + 20,
                                             [](events::CarId car) { return car.value < 20; });
  CHECK(std::abs(early_from_west - 10) <= 2);
}

TEST_CASE("traffic: oncoming cars share a junction") {
  Track track;
  track.street({0, 5}, {10, 5});
  track.street({5, 0}, {5, 10});
  track.send(10, {0, 5}, {10, 5});
  track.send(10, {10, 5}, {0, 5});
  track.drain();
  CHECK(track.reports_of(CarState::at_junction) == 0);
}

TEST_CASE("traffic: two crossroads a tile apart drain under opposing turns") {
  Track track;
  track.street({0, 5}, {11, 5});
  track.street({5, 0}, {5, 10});
  track.street({6, 0}, {6, 10});
  const std::vector<Tile> ends{{0, 5}, {11, 5}, {5, 0}, {5, 10}, {6, 0}, {6, 10}};
  for (int round = 0; round < 6; ++round) {
    for (const Tile from : ends) {
      for (const Tile to : ends) {
        if (from != to) track.send(1, from, to);
      }
    }
  }
  track.drain();
  CHECK(track.reports_of(CarState::held) > 100);
}

TEST_CASE("traffic: a ring of full lanes around one block unlocks") {
  Track track;
  track.street({0, 5}, {11, 5});
  track.street({0, 6}, {11, 6});
  track.street({5, 0}, {5, 11});
  track.street({6, 0}, {6, 11});
  const std::vector<Tile> block{{5, 5}, {6, 5}, {6, 6}, {5, 6}};
  const std::vector<Tile> gates{{0, 5}, {6, 0}, {11, 6}, {5, 11}};
  for (std::size_t corner = 0; corner < 4; ++corner) {
    Route route = track.router.route(gates[corner], block[corner]);
    for (std::size_t side = corner; side < corner + 3; ++side)
      route.push_back(track.roads.lane_between(block[side % 4], block[(side + 1) % 4]));
    for (const LaneId lane : track.router.route(block[(corner + 3) % 4], gates[(corner + 3) % 4]))
      route.push_back(lane);
    track.send(25, route);
  }
  track.drain();
}

TEST_CASE("traffic: a saturated four-arm roundabout drains") {
  Track track;
  const Tile centre{8, 8};
  const auto end_of = [&](Tile side) { return centre + Tile{6 * side.x, 6 * side.y}; };
  track.roads.add_roundabout(centre);
  for (const Tile side : sides) {
    track.street(end_of(side), centre + side);
    track.roads.join(centre + side + side, centre + side, LaneKind::street);
  }
  // The longest way round fills every arc.
  for (std::size_t arm = 0; arm < sides.size(); ++arm) {
    const Route route = track.router.route(end_of(sides[arm]), end_of(sides[(arm + 1) % 4]));
    CHECK(std::ranges::count(route, LaneKind::arc, [&](LaneId id) { return track.roads[id].kind; }) == 3);
    track.send(60, route);
  }
  track.drain();
  CHECK(track.reports_of(CarState::at_junction) > 50);
}

}  // namespace crosstown::city::sim
