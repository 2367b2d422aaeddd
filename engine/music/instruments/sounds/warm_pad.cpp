#include "core/random.hpp"
#include "instruments/sounds/workbench.hpp"

namespace crosstown::sounds {

// Each harmonic has two quiet neighbours a fraction of a hertz away. They beat at different rates,
// so the colour keeps shifting while the pitch stays put and the level never drops out.
static dsp::Sample build_warm_pad(RootHertz root) {
  constexpr Micros loop = seconds(4);
  constexpr double slowest_beat_hertz = 1 / in_seconds(loop);
  Rng rng(0, "warm pad", root);
  Partials partials;
  for (int harmonic = 1; harmonic <= 8; ++harmonic) {
    const double hertz = root * harmonic;
    // Harmonics 5 and 7 are out of tune with tempered chords.
    const double gain = softened(hertz, 1100) / harmonic * (harmonic == 5 || harmonic == 7 ? 0.4 : 1);
    const double depth = harmonic == 1 ? 0.14 : 0.35;
    partials.push_back({hertz, gain, {}, rng.uniform(0, 1)});
    for (const int side : {-1, 1}) {
      const double beat_hertz = slowest_beat_hertz * rng.between(harmonic, harmonic + 2);
      partials.push_back({hertz + side * beat_hertz, gain * depth, {}, rng.uniform(0, 1)});
    }
  }
  return sustained(partials, loop);
}

const Instrument warm_pad{.name = "warm_pad", .sustains = true, .program = 89, .recipe = build_warm_pad};

}  // namespace crosstown::sounds
