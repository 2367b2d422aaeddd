#include "city/music/city_music.hpp"
#include "city/music/metro_loadout.hpp"
#include "city/sim/game.hpp"
#include "events/duration.hpp"
#include "runtime/runtime.hpp"
#include "scenario/json.hpp"
#include "scenario/sources.hpp"
#include "scenario/yaml.hpp"
#include "target.hpp"

// A small city that loads is also played for a moment. No file that the input names is ever opened.
void read_input(const std::string& input) {
  using namespace crosstown;
  Node tree =
      input.starts_with('{') ? scenario::parse_json(input, "fuzz") : scenario::parse_yaml(input, "fuzz");
  if (input.starts_with('{')) tree = city::scenario_from_loadout(tree, ignore_warning).value_or(tree);
  std::erase_if(tree.children, [](const Node& child) { return same_name(child.key, "script"); });
  composer::gather_layer_keys(tree);
  const scenario::Scenario city = scenario::from_tree(Assets(), tree);
  if (city::game_of(city).growth.start_houses + city::game_of(city).growth.start_destinations > 30) return;
  city::sim::Game game(city::game_of(city), city.seed, city::sim::Stakes::endless);
  conductor::TimeLimit events(game, events::Duration{seconds(4)}, ignore_warning);
  runtime::Runtime(city, events, {}).compose_until(SampleRate{}.frames(one_minute));
}
