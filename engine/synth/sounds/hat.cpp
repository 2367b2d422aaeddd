#include "synth/sounds/workbench.hpp"

namespace crosstown::synth::sounds {

// More shaker than cymbal: a narrow band and a slow attack keep it from hissing.
dsp::Sample hat(RootHertz /*root*/) {
  Waveform beads = noise_burst(5200, 2.5, seconds(0.11));
  add(beads, noise_burst(3400, 3, seconds(0.06)), 0.5);
  return struck(std::move(beads), seconds(0.004));
}

}  // namespace crosstown::synth::sounds
