#include "instruments/sounds/workbench.hpp"

namespace crosstown::sounds {

// A tile set down on a table: a damped note with the thud of the table under it.
static dsp::Sample build_tap(RootHertz root) {
  const double hertz = root;
  Waveform tile = ring({{hertz, 1, seconds(0.3)},
                        {hertz * 2, 0.3, seconds(0.14)},
                        {hertz * 3, 0.2 * softened(hertz * 3, 2000), seconds(0.07)}});
  add(tile, noise_burst(220, 1.5, seconds(0.07)), 2);
  return struck(std::move(tile), seconds(0.002));
}

const Instrument tap{.name = "tap", .program = 45, .drum_key = 77, .recipe = build_tap};

}  // namespace crosstown::sounds
