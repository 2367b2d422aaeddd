#include "synth/sounds/workbench.hpp"

namespace crosstown::synth::sounds {

// Four cylinders behind a silencer. No two firings are alike, so it is noise in puffs more than a tone, and
// it stays out of the way of the harmony.
dsp::Sample small_engine(RootHertz /*root*/) {
  constexpr Micros loop = seconds(2);
  Waveform exhaust = noise_loop(210, 2.2, loop);
  add(exhaust, noise_loop(520, 1.6, loop), 0.35);
  flutter(exhaust, 47, 0.8);
  return looped(std::move(exhaust));
}

}  // namespace crosstown::synth::sounds
