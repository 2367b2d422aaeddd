#include "instruments/sounds/workbench.hpp"

namespace crosstown::sounds {

// More shaker than cymbal: a narrow band and a slow attack keep it from hissing.
static dsp::Sample build_hat(RootHertz /*root*/) {
  Waveform beads = noise_burst(5200, 2.5, seconds(0.11));
  add(beads, noise_burst(3400, 3, seconds(0.06)), 0.5);
  return struck(std::move(beads), seconds(0.004));
}

const Instrument hat{.name = "hat", .is_pitched = false, .program = 115, .drum_key = 42, .recipe = build_hat};

}  // namespace crosstown::sounds
