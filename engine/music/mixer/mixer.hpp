// The one graph of strips.
//
//   each layer ─┬───────────────────────────────▶ master, and its own stem
//               ├▶ echo ─┬──────────┬▶ effects ─▶ master, and its own stem
//               └────────┴▶ reverb ─┘
//
// One thread prepares changes, which may allocate, while another carries them out and mixes, which may not.
#pragma once

#include <array>
#include <deque>
#include <string>
#include <variant>

#include "mixer/strip.hpp"
#include "score/cue.hpp"

namespace crosstown::mixer {

/// The mix, a stem for each layer, and then the effect returns.
std::vector<std::string> track_names(const score::MixSettings& mix);

struct Setup {
  score::MixSettings mix;
  Tempo tempo;
  SampleRate rate;
  bool has_stems = false;
  /// In decibels, on top of the mix's own gain.
  double trim = 0;
  /// Where the samples of its sounds are kept.
  Assets assets;
};

class Mixer {
 public:
  struct Move {
    effects::Control* control = nullptr;
    std::size_t knob = 0;
    double value = 0;
    Frames glide;
  };
  /// Up to the first that has no control.
  using Moves = std::array<Move, Insert::presence + 1>;
  struct NewInsert {
    Strip* strip;
    Insert* insert;
  };
  using Change = std::variant<Moves, NewInsert>;

  explicit Mixer(const Setup& setup);

  // For the thread that prepares.

  /// What a cue for the mix comes to. A layer that is new gets a strip, but no stem.
  std::vector<Change> prepare(const score::Cue& cue);
  Strip& strip_of(const score::Layer& layer) { return layers_[layer.index].strip; }
  /// For what the layer's voices send to the reverb by themselves. It is a twin of the layer's own strip that
  /// feeds nothing else. `changes` gets those that bring it into step. Call it once at most.
  Strip& add_reverb_strip(const score::Layer& layer, std::vector<Change>& changes);
  /// The gain that the layer opened with. Voices apply it at no cost, and the fader moves from there.
  double input_gain(const score::Layer& layer) const { return layers_[layer.index].input_gain; }

  // For the thread that mixes.

  /// Frames never decrease. Allocates if it has no room.
  void schedule(Frames at, const Change& change) { scheduled_.emplace_back(at, change); }
  void reserve(int changes) { scheduled_.reserve(changes); }
  bool has_room() const { return scheduled_.size() < scheduled_.capacity(); }

  /// Carries out the changes in the period that begins at `start`. Returns where the next one's period
  /// begins, or else `end`.
  Frames begin(Frames start, Frames end);
  /// After the layers' strips, runs all the others. With `is_audible` false, it only moves them on.
  void finish(int frames, bool is_audible);
  /// Each track is the limiter's latency late.
  Stereo output(std::size_t track) { return outputs_[track].output(); }

  /// How long until the effects and the limiter have forgotten a sound, to well under -90 dBFS.
  Frames memory() const { return memory_; }
  /// The same for a sound that is sent to neither the echo nor the reverb.
  static constexpr Micros dry_memory = seconds(2);

 private:
  struct LayerStrip {
    Strip strip;
    /// The start of its chain: those that have a key each, and then the crossfade of its transitions.
    std::vector<Effect*> standing;
    /// All that it has ever been given. Those that are not wanted now are faded out.
    std::vector<std::pair<const effects::EffectKind*, Insert*>> inserts;
    double opening_decibels = 0;
    double input_gain = 1;
    /// A layer comes and goes at equal power, since another may be taking its place.
    bool is_off = false;
    /// The last that it was given.
    score::StripLevels levels;
    double crossfade = 1;
    std::unique_ptr<LayerStrip> twin;
  };

  template <class Kind>
  Kind* own(std::unique_ptr<Kind> effect) {
    return static_cast<Kind*>(effects_.emplace_back(std::move(effect)).get());
  }
  void add_layer(double decibels, Strip* stem);
  void add_standing_effects(LayerStrip& layer);
  static void fade_layer(LayerStrip& layer, const score::LayerFade& fade, std::vector<Change>& changes);
  void move_layer(LayerStrip& layer, const score::StripLevels& levels, Frames glide,
                  std::vector<Change>& changes);
  void move_inserts(LayerStrip& layer, std::span<const score::InsertSettings> wanted, Frames glide,
                    std::vector<Change>& changes);
  Moves room_moves(const score::Room& room, Frames glide) const;

  SampleRate rate_;
  double master_decibels_;
  double trim_;
  Frames memory_;
  std::vector<std::unique_ptr<Effect>> effects_;
  std::deque<LayerStrip> layers_;
  Strip echo_;
  Strip reverb_;
  Strip returns_;
  /// The master, and then the stems, which go through the same effects.
  std::vector<Strip> outputs_;
  std::vector<std::pair<Frames, Change>> scheduled_;
};

}  // namespace crosstown::mixer
