#include "instruments/sounds/workbench.hpp"

namespace crosstown::sounds {

// A clock's escapement in a wooden case: one strong resonance, gone at once, and the click that set it off.
static dsp::Sample build_tick(RootHertz root) {
  const double hertz = root;
  Waveform block =
      ring({{hertz, 1, seconds(0.2)}, {hertz * 2.57, 0.6 * softened(hertz * 2.57, 3500), seconds(0.06)}});
  add(block, noise_burst(2600, 2, seconds(0.02)), 0.5);
  return struck(std::move(block), seconds(0.001));
}

const Instrument tick{.name = "tick", .program = 13, .drum_key = 75, .recipe = build_tick};

}  // namespace crosstown::sounds
