// A scenario: its music, any city, and how to play it. Every value is checked when it is loaded.
#pragma once

#include <filesystem>
#include <span>

#include "composer/composition.hpp"
#include "core/node.hpp"
#include "events/duration.hpp"
#include "scenario/explore_keys.hpp"
#include "score/mix.hpp"

namespace crosstown::scenario {

struct ScriptFile {
  /// What errors call it.
  std::string name;
  std::string text;
};

/// Reads the file that a scenario names, from that scenario's folder.
void read(const Field& field, ScriptFile& script);
void describe(const ScriptFile& script, Declaration& key);

struct Scenario : composer::Composition {
  std::string name = "untitled";
  std::string description;
  Seed seed = 1;
  std::optional<events::Duration> duration;

  std::optional<ScriptFile> script;
  bool has_city = true;
  std::optional<ScriptFile> events;
  ExploreKeys explore;
  /// A fault in a `set` event or in the script is a warning, and the music goes on.
  bool is_lenient = false;
  /// The built-in's name or the file's path, which for a pack lies inside that.
  std::filesystem::path origin;
  /// The built-in's name or the file's, which names the outputs.
  std::string file_stem;
  /// What was laid over it, as for --set.
  std::vector<std::string> assignments;
  /// The keys as they were set, with those of its bases.
  Node written;

  // Sounds come before the keys that name them.
  void keys(auto& key) {
    std::string base;
    key("name", name, "The title, which goes into the logs and the MIDI file.");
    key("description", description, "A line about the scenario.");
    key("base", base, "A built-in scenario or a file to inherit from. Sections merge key by key.");
    key("seed", seed, "Any whole number from 0. The same seed gives the same game and music.");
    key("duration", duration,
        "How long to play, such as 90s, 2.5m, 1:30 or 2w. With none, it is until game over.");
    key("city", has_city,
        "Whether a city is simulated. With none, a built-in layer plays only if the scenario names it.");
    key("events", events, "An event log that conducts in place of the city, by its path from this file.");
    added.keys(key);
    key("sounds", sounds, "Files in place of built-in sounds, and new sounds under names of your own.");
    Composition::keys(key);
    key("script", script,
        "A Lua script, by its path from this file. A built-in one is named as in built-in:tokyo.lua.");
    key("explore", explore, "What crosstown explore counts as a fault. It changes no sound.");
  }
};

/// Whether it stands for a built-in scenario, and not for a path.
inline bool is_a_bare_name(std::string_view name) {
  return name.find_first_of("./") == std::string_view::npos;
}

/// In the warning for a sound that may be a misspelt built-in.
inline constexpr std::string_view unplayed_sound = "is a new sound that nothing plays";

/// Of a tree in which any bases are merged already. Several mistakes are thrown together.
Scenario from_tree(const Assets& assets, Node tree, const Warn& warn = ignore_warning);

/// Loads a built-in, a file, a pack or PACK/FILE, with its bases. Each of `assignments` is KEY=VALUE, and
/// overrides one key. The keys of `overrides` win over those.
Scenario load(const Assets& assets, const std::string& name_or_path,
              std::span<const std::string> assignments = {}, const Warn& warn = ignore_warning,
              const Node& overrides = {});

}  // namespace crosstown::scenario
