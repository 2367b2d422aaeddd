#include "instruments/sounds/workbench.hpp"

namespace crosstown::sounds {

// Wood loses its overtones within a moment, and short bars ring for less time than long ones.
static dsp::Sample build_marimba(RootHertz root) {
  const double hertz = root;
  const Micros sustain = seconds(0.5 + 1.4 * softened(hertz, 450));
  Waveform bar = ring({{hertz, 1, sustain},
                       {hertz * 3.99, 0.7 * softened(hertz * 4, 2600), sustain / 4},
                       {hertz * 9.9, 0.4 * softened(hertz * 10, 2600), sustain / 14}});
  add(bar, noise_burst(900, 1.2, seconds(0.03)), 0.5);
  return struck(std::move(bar), seconds(0.002));
}

const Instrument marimba{.name = "marimba", .program = 12, .recipe = build_marimba};

}  // namespace crosstown::sounds
