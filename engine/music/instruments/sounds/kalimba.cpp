#include "instruments/sounds/workbench.hpp"

namespace crosstown::sounds {

// A tongue clamped at one end has overtones far above its pitch, which flash and vanish. The box adds a
// thump.
static dsp::Sample build_kalimba(RootHertz root) {
  const double hertz = root;
  Waveform tongue = ring({{hertz, 1, seconds(1.7)},
                          {hertz * 2, 0.1, seconds(0.6)},
                          {hertz * 5.93, 0.6 * softened(hertz * 6, 3000), seconds(0.14)},
                          {hertz * 15.8, 0.2 * softened(hertz * 16, 3000), seconds(0.04)}});
  add(tongue, noise_burst(260, 2, seconds(0.06)), 1.2);
  return struck(std::move(tongue), seconds(0.0015));
}

const Instrument kalimba{.name = "kalimba", .program = 108, .recipe = build_kalimba};

}  // namespace crosstown::sounds
