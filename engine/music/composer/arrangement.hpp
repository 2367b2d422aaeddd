// All of a scenario that the music may change as it plays.
#pragma once

#include "composer/buses.hpp"
#include "composer/scope.hpp"
#include "composer/settings.hpp"
#include "composer/snapshots.hpp"

namespace crosstown::composer {

struct Arrangement {
  /// A number that follows a parameter, or a list that holds one.
  struct Follower {
    std::string path;
    /// It alone, under its keys from the top.
    Node tree;
  };

  Settings music;
  score::MixSettings mix;
  Snapshots snapshots;
  std::vector<Follower> followers;

  /// No layer or bus can have these, which name a stem, a row of a golden, or something to subscribe to.
  static std::vector<std::string> reserved_names();

  // These add layers and their strips, so that their keys can then be read.
  /// Those that are `taken_over` go by that name.
  void add_built_in_layers(const Node& tree, NameList taken_over, Mistakes& mistakes);
  void add_own_layers(const Field& layers);
  void add_own_buses(const Field& buses);

  /// Lays keys over it. After an Error, some of them may have been taken.
  void take(const Node& tree, const ScoreScope& scope);
  /// For keys that have been read some other way.
  void note_followers(const Node& tree);
  /// Reads again each number that follows a parameter.
  void follow(const ScoreScope& scope);
  /// Finds what no single key can tell. `meters` are the others that a phrase may be written in.
  void check(const Node& tree, std::vector<Meter> meters, Mistakes& mistakes) const;

  /// The same for the buses, the sends and the snapshots.
  void check_mix(const ScoreScope& scope, Mistakes& mistakes) const;
  /// Whether each clip that plays fits the tempo. The name of any section is for the message.
  void check_clips(const std::string& section, Mistakes& mistakes) const;

  /// With the snapshots blended in. `values` are those that the scope follows.
  score::MixSettings mix_in_force(const ScoreScope& scope, const ParameterValues& values) const;
  /// Whether a move of some parameter may change it.
  bool follows_parameters() const {
    return !followers.empty() || !snapshots.empty() || listens_to_a_parameter(mix);
  }

  void keys(auto& key) {
    OwnLayers own{music.layers};
    BusTable buses{mix};
    key("music", music, "The harmony, the rhythm and the built-in layers.");
    key("layers", own, "Layers of your own, each with its own mix keys, stem and MIDI track.");
    key("mix", mix, "Levels and effects, which change only the audio.");
    key("buses", buses,
        "Groups of layers, and shared effects, each with the keys that a layer has under mix.");
    key("snapshots", snapshots, "Named changes to the mix, each blended in by an amount.");
  }
};

/// Some keys go by two names, as a built-in layer does under `music`, `layers` and `mix`, and a bus under
/// `buses` and `mix`. This moves each to one place, so that trees that spell it differently still merge.
void gather_layer_keys(Node& tree);
/// Undoes that for each built-in layer that is given a clip or a track, as one called drums often is, so that
/// it can be treated as a layer of the scenario's own. Returns the names that they were written under.
std::vector<std::string_view> spread_recorded_layers(Node& tree);

}  // namespace crosstown::composer
