#pragma once

// A scenario's composer, with its script.
#include <memory>

#include "composer/composer.hpp"
#include "loadout/lua_script.hpp"
#include "scenario/scenario.hpp"

namespace crosstown::pipeline {

struct Conductor {
  /// `scenario` and `player` must outlive it.
  Conductor(const scenario::Scenario& scenario, SampleRate rate, score::Player& player, const Warn& print)
      : script(scenario.script ? loadout::load_script(*scenario.script, scenario.seed, print) : nullptr),
        composer(scenario.music, town_of(scenario.game.map), scenario.seed, rate, player, script.get()) {}

  static composer::Town town_of(const sim::MapSettings& map) {
    return {map.groups, {map.area().width, map.area().height}};
  }

  std::unique_ptr<composer::Script> script;
  composer::Composer composer;
};

}  // namespace crosstown::pipeline
