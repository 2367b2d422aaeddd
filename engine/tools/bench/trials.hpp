// The voices that the benchmark times.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "synth/sampler.hpp"
#include "synth/synth.hpp"

namespace crosstown::bench {

// The benchmark's scene: N looped voices, each at its own pitch and with its own envelope, vibrato, tremolo
// and pan, all sounding throughout. docs/programming/performance.md gives it in full.

/// Soft tones are computed at half rate. Bright ones reach 16 kHz, and so need every frame.
enum class Timbre { soft, bright };

/// One layer, with no effects.
mixer::Setup voice_load_setup();
synth::Sampler voice_load_sampler(SampleRate rate, Timbre timbre = Timbre::soft);

std::vector<score::Note> voice_load(int voices, Frames length, SampleRate rate);

struct Trial {
  /// Empty for the load itself.
  std::string kind;
  std::string name;
  std::vector<score::Note> notes;
  mixer::Setup setup = voice_load_setup();
  /// Plays further cues before the block between the two frames.
  std::function<void(score::CueSink&, Frames, Frames)> steer;
};

/// Features are timed on 256 voices, and effects on one. The first of each kind has none.
std::vector<Trial> breakdown_trials(Frames length);

}  // namespace crosstown::bench
