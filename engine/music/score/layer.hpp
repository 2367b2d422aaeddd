// A layer is a row of data. Whatever treats one layer differently from another asks its row, and never its
// name. Each generator gives the default row for the layers that it plays.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/random.hpp"
#include "core/time.hpp"

namespace crosstown::score {

/// What happens when a layer has as many notes as it may hold.
enum class Crowding {
  steal_oldest,
  /// Each note counts until its tail is over, and a new one is dropped.
  refuse_new,
  /// It keeps its own count, and at the limit of the whole mix it steals from no other layer, since its
  /// rivals would only start again.
  self_limited
};

struct VoicePolicy {
  /// At the limit of the whole mix, the lowest gives way first.
  int priority = 3;
  Crowding crowding = Crowding::steal_oldest;
  int most_voices = 32;
  /// How long a note takes to leave when the harmony has left it.
  Micros harmony_fade = seconds(0.25);
  /// It rests where the progression says that there is no chord.
  bool needs_chord = false;
  /// How far a ramp may raise a held note, which is not known at its start.
  double rise_cents = 0;
  /// A layer of many voices deals them to several racks, which threads can render at once.
  int racks = 1;
};

enum class MidiUse {
  none,
  /// Notes that are tuned within a few cents of each other share a bend.
  nearly_tuned,
  exactly_tuned
};

/// What the layer's notes tell of a piece, in goldens and a batch's measures.
struct Bearing {
  /// False if it comes in when the harmony or the traffic says.
  bool is_rhythm = true;
  bool is_counted = true;
  bool sets_register = false;
  bool sets_groove = false;
};

/// How a report shows the layer.
struct Look {
  int height = 24;
  std::string_view colour = "#52606d";
  /// Why a note sounds if no event caused it. The page fills in {scale}, {group}, {steps}, {requests} and
  /// {cars}.
  std::string_view reason = "a tone of {scale}";
  /// For a note of a colour group, if that needs other words.
  std::string_view group_reason;
};

struct Layer {
  std::string name;
  std::string_view generator;
  /// Its place in the scenario's table, which is the order of stems and MIDI tracks.
  int index = 0;
  /// The names of its keys under `music` and under `mix`, if a base scenario has declared it.
  std::string alias;
  std::string built_in_name;
  /// Layers with a higher turn answer an event later.
  int turn = 0;
  VoicePolicy voices;
  /// The defaults of its sends.
  Share reverb;
  Share echo;
  MidiUse midi = MidiUse::nearly_tuned;
  /// Each colour group has its own rows in a golden.
  bool is_split_by_group = false;
  Bearing bearing;
  Look look;

  bool is_built_in() const { return !alias.empty(); }
};

/// Shared, so that a cue's layer outlives any copy of the settings.
using Layers = std::vector<std::shared_ptr<const Layer>>;

}  // namespace crosstown::score
