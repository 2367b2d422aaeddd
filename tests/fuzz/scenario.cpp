#include "composer/composer.hpp"
#include "events/timed_play.hpp"
#include "scenario/game_values.hpp"
#include "scenario/json.hpp"
#include "scenario/metro_loadout.hpp"
#include "scenario/metro_values.hpp"
#include "scenario/sound_values.hpp"
#include "scenario/sources.hpp"
#include "scenario/yaml.hpp"
#include "sim/game.hpp"
#include "target.hpp"

// A small city that loads is also played for a moment. No file that the input names is ever opened.
void read_input(const std::string& input) {
  using namespace crosstown;
  struct Deaf final : score::Player {
    void play(const score::Cue& /*cue*/) override {}
  } player;
  scenario::Node tree = input.starts_with('{') ? scenario::scenario_from_loadout(
                                                     scenario::parse_json(input, "fuzz"), ignore_warning)
                                               : scenario::parse_yaml(input, "fuzz");
  std::erase_if(tree.children, [](const scenario::Node& child) { return same_name(child.key, "script"); });
  scenario::Scenario city;
  read(scenario::Field{tree}, city);
  if (city.game.growth.start_houses + city.game.growth.start_destinations > 30) return;
  sim::Game game(city.game, city.seed, sim::Stakes::endless);
  events::TimedPlay play(game, events::Duration{seconds(4)}, ignore_warning);
  composer::Composer composer(city.music, {city.game.map.groups}, city.seed, {}, player);
  while (const auto event = play.next()) composer.hear(*event);
}
