#pragma once

// Variations on the voice load, each of which shows the cost of one feature or effect.
#include <functional>
#include <string>
#include <vector>

#include "synth/synth.hpp"

namespace crosstown::bench {

struct Trial {
  /// Empty for the load itself.
  std::string kind;
  std::string name;
  std::vector<score::Note> notes;
  synth::Setup setup;
  /// Plays further cues before the block between the two frames.
  std::function<void(synth::Synth&, Frames, Frames)> steer;
};

/// Features are timed on 256 voices, and effects on one. The first of each kind has none.
std::vector<Trial> breakdown_trials(Frames length);

}  // namespace crosstown::bench
