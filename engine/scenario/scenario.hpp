// A scenario: a city, its music, and how to play it. Every value is checked when it is loaded.
#pragma once

#include <span>

#include "composer/settings.hpp"
#include "events/duration.hpp"
#include "scenario/node.hpp"
#include "sim/settings.hpp"
#include "synth/settings.hpp"

namespace crosstown::scenario {

struct ScriptFile {
  /// What errors call it.
  std::string name;
  std::string text;
};

struct Scenario {
  std::string name = "untitled";
  std::string description;
  Seed seed = 1;
  std::optional<events::Duration> duration;
  sim::Settings game;
  composer::Settings music;
  synth::MixSettings mix;
  synth::SoundFiles sounds;
  std::optional<ScriptFile> script;
  /// The built-in's name or the file's, which names the outputs.
  std::string file_stem;
  /// The keys as they were set, with those of its bases.
  Node written;

  void keys(auto& key) {
    std::string base;
    key("name", name);
    key("description", description);
    key("base", base);
    key("seed", seed);
    key("duration", duration);
    game.keys(key);
    key("music", music);
    key("mix", mix);
    key("sounds", sounds);
    key("script", script);
  }
};

/// Loads a built-in or a file, with its bases. Each of `assignments` is KEY=VALUE, and overrides one key.
/// The keys of `overrides` win over those.
Scenario load(const std::string& name_or_path, std::span<const std::string> assignments = {},
              const Warn& warn = ignore_warning, const Node& overrides = {});

}  // namespace crosstown::scenario
