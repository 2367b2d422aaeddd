#include "scenario/scenario.hpp"

#include <fmt/format.h>
#include "core/pack.hpp"
#include "scenario/built_in.hpp"
#include "scenario/sources.hpp"
#include "scenario/yaml.hpp"

namespace crosstown::scenario {
namespace {

/// A piece of a kit's pattern may name its sound by its key.
bool mentions(const Node& tree, std::string_view name) {
  return same_name(tree.text, name) || (same_name(tree.key, "pattern") && tree.find(name) != nullptr) ||
         std::ranges::any_of(tree.children, [&](const Node& child) { return mentions(child, name); });
}

/// A misspelt built-in would otherwise be a new sound that nobody hears.
void warn_of_unused_sounds(const Scenario& scenario, const Node& tree, const Warn& warn) {
  const std::vector<std::string_view> built_in = names_of(instruments::built_in_sounds());
  for (const auto& sound : scenario.sounds.own()) {
    const auto near = near_name(sound->name, built_in);
    const bool is_in_script = scenario.script && scenario.script->text.find(sound->name) != std::string::npos;
    if (near && *near != sound->name && sound->kit.empty() && !is_in_script && !mentions(tree, sound->name))
      warn(fmt::format("{}: {} {}; did you mean \"{}\"?",
                       tree.find("sounds")->find(sound->name)->place.text(), in_quotes(sound->name),
                       unplayed_sound, *near));
  }
}

}  // namespace

void describe(const ScriptFile& script, Declaration& key) { key.set(Declaration::Kind::text, script.text); }

Scenario from_tree(const Assets& assets, Node tree, const Warn& warn) {
  Scenario scenario;
  const auto open_stem = [assets](const std::string& path) { return built_in_stem_opener()(assets, path); };
  scenario.assets = assets.has_mounted(composer::built_in_prefix)
                        ? assets
                        : assets.mounted(composer::built_in_prefix, open_stem);
  scenario.written = tree;
  tree.take("edition");  // Stored files may have this key, which does nothing.
  Mistakes mistakes;
  scenario.prepare(tree, warn, mistakes);
  const composer::ParameterValues values(scenario.parameters);
  composer::ScoreScope scope = scenario.scope(values, false);
  scope.warn = warn;
  mistakes.attempt([&] { read(Field{tree, "", &scope}, scenario); });
  scenario.finish(tree, warn, mistakes);
  mistakes.throw_if_any();
  warn_of_unused_sounds(scenario, tree, warn);
  return scenario;
}

Scenario load(const Assets& assets, const std::string& name_or_path, std::span<const std::string> assignments,
              const Warn& warn, const Node& overrides) {
  const std::filesystem::path file = pack_in(name_or_path);
  if (!file.empty() && (file == name_or_path || !assets.has_mounted(file))) {
    const SharedSource bytes = assets.source(file);
    const Mounted pack = at_place({file.string()}, [&] { return mount_pack(assets, file, bytes); });
    return load(pack.assets, file == name_or_path ? pack.path.string() : name_or_path, assignments, warn,
                overrides);
  }
  Source source = open_source(assets, name_or_path, {}, warn);
  const std::string stem = std::filesystem::path(source.name).stem().string();
  const auto lay_over = [&](Node keys) {
    composer::gather_layer_keys(keys);
    merge(source.tree, std::move(keys));
  };
  for (const std::string& assignment : assignments) lay_over(parse_assignment(assignment));
  lay_over(overrides);
  Scenario scenario = from_tree(assets, with_bases(assets, std::move(source), warn), warn);
  scenario.file_stem = stem;
  scenario.assignments.assign(assignments.begin(), assignments.end());
  scenario.origin = name_or_path;
  return scenario;
}

}  // namespace crosstown::scenario
