#include "city/game.hpp"
#include "events/duration.hpp"
#include "runtime/runtime.hpp"
#include "scenario/json.hpp"
#include "scenario/metro_loadout.hpp"
#include "scenario/sources.hpp"
#include "scenario/yaml.hpp"
#include "target.hpp"

// A small city that loads is also played for a moment. No file that the input names is ever opened.
void read_input(const std::string& input) {
  using namespace crosstown;
  Node tree = input.starts_with('{')
                  ? scenario::scenario_from_loadout(scenario::parse_json(input, "fuzz"), ignore_warning)
                  : scenario::parse_yaml(input, "fuzz");
  std::erase_if(tree.children, [](const Node& child) { return same_name(child.key, "script"); });
  composer::gather_layer_keys(tree);
  const scenario::Scenario city = scenario::from_tree(Assets(), tree);
  if (city.game.growth.start_houses + city.game.growth.start_destinations > 30) return;
  sim::Game game(city.game, city.seed, sim::Stakes::endless);
  events::TimeLimit events(game, events::Duration{seconds(4)}, ignore_warning);
  runtime::Runtime(city, events, {}).compose_until(SampleRate{}.frames(one_minute));
}
