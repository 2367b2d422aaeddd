#include "city/sim/game.hpp"

#include <set>

#include "city/music/view.hpp"
#include "city/sim/played.hpp"
#include "events/line_parser.hpp"

namespace crosstown::city::sim {
namespace {

struct Outcome {
  int weeks = 0;
  int peak_cars = 0;
  int peak_stopped = 0;
  std::int64_t score = 0;
  bool is_lost = false;
  std::set<std::string_view> kinds_told;
};

Outcome outcome_of(const std::string& scenario, const std::vector<std::string>& assignments) {
  tools::Session play({scenario, assignments});
  city::View city({});
  Outcome outcome;
  while (const auto event = play.next()) {
    city.hear(*event);
    outcome.peak_cars = std::max(outcome.peak_cars, city.report().cars);
    outcome.peak_stopped = std::max(outcome.peak_stopped, city.report().stopped);
    if (const auto* end = event->as<events::End>())
      outcome.is_lost = end->reason == events::Ending::game_over;
    if (event->as<events::Car>() == nullptr) outcome.kinds_told.insert(event->what.kind().type);
  }
  outcome.weeks = city.report().week;
  outcome.score = city.report().score;
  return outcome;
}

std::vector<Outcome> los_angeles_games(int seeds, const std::string& skill) {
  std::vector<Outcome> games;
  for (int seed = 1; seed <= seeds; ++seed)
    games.push_back(outcome_of("los-angeles", {fmt::format("seed={}", seed), "player.skill=" + skill}));
  return games;
}

auto median_of(std::vector<Outcome> games, auto measure) {
  std::ranges::sort(games, {}, measure);
  return games[games.size() / 2].*measure;
}

}  // namespace

TEST_CASE("game: every game ends by itself, after weeks of heavy traffic, and uses the whole vocabulary") {
  const auto games = los_angeles_games(20, "70%");
  CHECK(std::ranges::all_of(games, &Outcome::is_lost));
  CHECK(median_of(games, &Outcome::weeks) >= 5);
  CHECK(median_of(games, &Outcome::weeks) < 12);
  CHECK(median_of(games, &Outcome::peak_cars) > 100);
  std::set<std::string_view> kinds;
  for (const Outcome& game : games) kinds.insert(game.kinds_told.begin(), game.kinds_told.end());
  // All but the cars, the aliases, the nine that speak to the score, and the four that a live engine writes.
  CHECK(kinds.size() == events::event_kinds().size() - 15);
}

TEST_CASE("game: higher skill scores higher") {
  CHECK(median_of(los_angeles_games(7, "100%"), &Outcome::score) >
        median_of(los_angeles_games(7, "10%"), &Outcome::score) * 3 / 2);
}

TEST_CASE("game: groups arrive one by one, the land widens, and each week ends on a screen") {
  const Played game("duration: 2w");
  const auto destinations = game.all<events::Destination>();
  for (int group = 1; group < 5; ++group) {
    CHECK(destinations.at(group).group == GroupId{group});
    CHECK(destinations[group].second > destinations[group - 1].second);
  }
  const auto areas = game.all<events::PlayableArea>();
  CHECK(areas.back().size.width > areas.front().size.width + 4);
  CHECK(std::ranges::count(game.all<events::Screen>(), events::ScreenName::week_end, &events::Screen::name) ==
        2);
  CHECK(game.all<events::Pick>().size() == 2);
  CHECK(game.all<events::Hour>().size() == 2 * 7 * 24);
  CHECK(game.score() > std::ssize(game.all<events::Request>()) * 8 / 10);
}

TEST_CASE("game: the scenes are as their names say") {
  const Outcome free_flow = outcome_of("free-flow", {});
  CHECK(free_flow.peak_cars > 40);
  CHECK(free_flow.peak_stopped < 3);
  CHECK(outcome_of("gridlock", {}).peak_stopped > 60);
  CHECK(outcome_of("rush-hour", {"duration=1m"}).peak_cars >= 300);
}

TEST_CASE("game: no music key moves an event") {
  const Folder folder;
  const auto run = folder.run(
      "crosstown simulate los-angeles --duration 3m -o a.jsonl && crosstown simulate los-angeles --duration "
      "3m -o b.jsonl "
      "--set music.horns.enabled=false --set music.tempo=133 --set music.key=Eb --set music.qualities=all");
  REQUIRE(run.status == 0);
  CHECK((folder.read("a.jsonl") == folder.read("b.jsonl")));
}

}  // namespace crosstown::city::sim
