#include "instruments/sounds/workbench.hpp"

namespace crosstown::sounds {

// A tine swings almost as a sine, and the pickup bends that into harmonics. The bending grows with the swing,
// so harmonic n dies about n times as fast. The hammer adds one short, unrelated ping.
static dsp::Sample build_electric_piano(RootHertz root) {
  const double hertz = root;
  Partials partials{{hertz * 6.9, 0.12 * softened(hertz * 7, 3000), seconds(0.2)}};
  double gain = 1;
  for (int harmonic = 1; harmonic <= 5; ++harmonic, gain *= 0.48) {
    partials.push_back({hertz * harmonic, gain * softened(hertz * harmonic, 2600), seconds(3.2) / harmonic});
  }
  return struck(ring(partials), seconds(0.003));
}

const Instrument electric_piano{.name = "electric_piano", .program = 4, .recipe = build_electric_piano};

}  // namespace crosstown::sounds
