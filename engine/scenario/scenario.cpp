#include "scenario/scenario.hpp"

#include "scenario/game_values.hpp"
#include "scenario/metro_values.hpp"
#include "scenario/sound_values.hpp"
#include "scenario/sources.hpp"
#include "scenario/yaml.hpp"

namespace crosstown::scenario {
namespace {

/// What no single key can tell.
void check_together(const Scenario& scenario, const Node& tree) {
  const sim::GrowthSettings& growth = scenario.game.growth;
  if (growth.start_houses * growth.cars_per_house > limits::cars) {
    Field{*tree.find("growth"), "growth"}.refuse(
        fmt::format("{} houses of {} cars are past the limit of {} cars", growth.start_houses,
                    growth.cars_per_house, limits::cars));
  }
}

}  // namespace

Scenario load(const std::string& name_or_path, std::span<const std::string> assignments, const Warn& warn,
              const Node& overrides) {
  Source source = open_source(name_or_path, {}, warn);
  Scenario scenario{.file_stem = std::filesystem::path(source.name).stem().string()};
  for (const std::string& assignment : assignments) merge(source.tree, parse_assignment(assignment));
  merge(source.tree, overrides);
  Node tree = with_bases(std::move(source), warn);
  read(Field{tree}, scenario);
  check_together(scenario, tree);
  scenario.written = std::move(tree);
  return scenario;
}

}  // namespace crosstown::scenario
