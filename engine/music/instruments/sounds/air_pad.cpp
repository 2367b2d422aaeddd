#include "core/random.hpp"
#include "instruments/sounds/workbench.hpp"

namespace crosstown::sounds {

// Breath over a bottle: a steady fundamental, and above it octaves and a fifth that are narrow clouds of
// partials and so flicker like air.
static dsp::Sample build_air_pad(RootHertz root) {
  constexpr Micros loop = seconds(4);
  constexpr int cloud = 7;
  Rng rng(0, "air pad", root);
  Partials partials{{static_cast<double>(root), 1}};
  for (const int harmonic : {1, 2, 3, 4, 8}) {
    const double hertz = root * harmonic;
    const double gain = (harmonic == 1 ? 0.06 : 0.36 / harmonic) * softened(hertz, 2200);
    for (int member = 0; member < cloud; ++member) {
      const double detune_hertz = rng.between(-3 * harmonic, 3 * harmonic) / in_seconds(loop);
      partials.push_back({hertz + detune_hertz, gain, {}, rng.uniform(0, 1)});
    }
  }
  return sustained(partials, loop);
}

const Instrument air_pad{.name = "air_pad", .sustains = true, .program = 94, .recipe = build_air_pad};

}  // namespace crosstown::sounds
