#include "city/sim/played.hpp"

namespace crosstown::city::sim {
namespace {

const std::vector<std::string> one_street{"a##########A", "............"};

void check_scene_refused(const std::string& yaml, const std::string& message) {
  check_has(error_of([&] { Played{yaml}; }), message);
}

}  // namespace

TEST_CASE("staging: a drawn map stays as drawn, and commands fall on their times") {
  const Played scene(drawn(one_street,
                           "{at: 9, do: night}, {at: 2.5, do: request, tile: [11, 0], count: 2},"
                           "{at: 4, do: house, tile: [3, 1], group: 2}"));
  CHECK(scene.all<events::Map>().at(0).width == 12);
  CHECK(scene.all<events::Road>().size() == 9);
  CHECK(scene.all<events::Request>().at(1).second == 2.5);
  CHECK(scene.all<events::Night>().at(0).second == 9);
  REQUIRE(scene.all<events::House>().size() == 2);
  CHECK(scene.all<events::House>()[1].group == GroupId{2});
  CHECK(scene.score() == 2);
}

TEST_CASE("staging: a removed road takes no new car, and goes when the last has come home") {
  const Played scene(drawn(one_street,
                           "{do: request, tile: [11, 0]}, {at: 1, do: remove, tile: [4, 0], to: [5, 0]},"
                           "{at: 2, do: request, tile: [11, 0]}"));
  CHECK(scene.score() == 1);
  const auto removals = scene.all<events::Removal>();
  REQUIRE(removals.size() == 2);
  CHECK(removals[1].gone);
  CHECK(removals[1].second > scene.first_delivery() + 3);
  CHECK(removals[1].second < scene.all<events::Car>().back().second);
}

TEST_CASE("staging: pauses and menus stop the game clock, and fast-forward doubles it") {
  const auto hours = [](const std::string& commands) {
    return Played(drawn(one_street, commands)).all<events::Hour>().size();
  };
  CHECK(hours("") == 72);
  CHECK(hours("{at: 10, do: pause}, {at: 20, do: play}") == 60);
  CHECK(hours("{at: 10, do: menu}, {at: 20, do: resume}") == 60);
  CHECK(hours("{at: 10, do: fast}, {at: 20, do: play}") == 84);
  CHECK(hours("{at: 10, do: pause}") == 12);
}

TEST_CASE("staging: a full timer ends the game, unless deliveries wind it back or there is a duration") {
  const std::string crowd = "{do: request, tile: [11, 0], count: 12},";
  const std::string cut = "{do: remove, tile: [4, 0], to: [5, 0]},";
  const Played lost(drawn(one_street, cut + crowd), {"duration=none"});
  CHECK(lost.all<events::End>().at(0).reason == events::Ending::game_over);
  CHECK(lost.all<events::End>().at(0).second == doctest::Approx(45).epsilon(0.01));
  CHECK(lost.all<events::Warning>().back().fill == whole_share);
  CHECK(Played(drawn(one_street, cut + crowd)).all<events::End>().at(0).reason == events::Ending::duration);

  const auto peak_fill = [&](const std::string& wind_back) {
    const auto warnings =
        Played(drawn(one_street, crowd), {"demand.wind_back=" + wind_back}).all<events::Warning>();
    CHECK(warnings.back().fill == Share{});
    return std::ranges::max(warnings, {}, &events::Warning::fill).fill;
  };
  CHECK(peak_fill("4") < peak_fill("0") * 3 / 4);
}

TEST_CASE("staging: a train brakes for its station, holds cars at the crossing, and leaves") {
  using events::TrainState;
  const Played scene(drawn({"..........a.........", "..........#.........",
                            "==========#=S=======", "..........#.........", "..........A........."},
                           "{do: train, tile: [0, 2]}, {at: 3, do: request, tile: [10, 4]}"));
  std::vector<TrainState> states;
  for (const auto& train : scene.all<events::Train>()) {
    if (states.empty() || states.back() != train.state) states.push_back(train.state);
    if (train.state == TrainState::stopped) CHECK(train.at.x == events::one_tile * 12);
  }
  CHECK(states == std::vector{TrainState::cruising, TrainState::braking, TrainState::stopped,
                              TrainState::speeding_up, TrainState::cruising, TrainState::gone});
  const auto barrier = scene.all<events::LevelCrossing>();
  REQUIRE(barrier.size() == 2);
  CHECK(barrier[0].second < 3.5);
  CHECK(scene.first_delivery() > barrier[1].second);
  CHECK(std::ranges::count(scene.all<events::Car>(), events::CarState::at_light, &events::Car::state) == 1);
}

TEST_CASE("staging: night can follow the clock") {
  const auto nights = Played(drawn(one_street), {"player.night=clock"}).all<events::Night>();
  REQUIRE(nights.size() > 4);
  CHECK(nights[0].on);
  CHECK(nights[1].second == 5);
  CHECK(nights[2].second == doctest::Approx(19 * 5.0 / 6).epsilon(0.001));
}

TEST_CASE("staging: each fault names its place and cause") {
  check_scene_refused(drawn({"a#?A"}), "scene.yaml:5: map.drawing: row 1, column 3 is not one of the marks");
  check_scene_refused(drawn({"a##A", "..."}), "row 2 has 3 tiles, but row 1 has 4");
  check_scene_refused(drawn({"a# A"}), "row 1, column 3 is a space");
  check_scene_refused(drawn({"==.="}), "row 1, column 3 breaks a rail line");
  check_scene_refused(drawn({"a#+A"}), "row 1, column 3: a light needs a plain junction");
  check_scene_refused(drawn({std::string(257, '.')}), "limit of 256 by 256");
  check_scene_refused(drawn(one_street, "{at: 1}"), "a command needs \"do\"");
  check_scene_refused(drawn(one_street, "{do: rood}"), "did you mean \"road\"");
  check_scene_refused(drawn(one_street, "{do: road, tile: [1, 1]}"), "needs another tile");
  check_scene_refused(drawn(one_street, "{do: fell, tile: 4}"), "expected a tile as [x, y]");
  check_scene_refused(drawn(one_street, "{at: 5, do: request, tile: [1, 1]}"),
                      "scene.yaml:8: commands: cannot do \"request\": there is no destination at [1, 1]");
  check_scene_refused(drawn(one_street, "{do: road, tile: [1, 1], to: [1, 9]}"), "outside the playable area");
}

}  // namespace crosstown::city::sim
