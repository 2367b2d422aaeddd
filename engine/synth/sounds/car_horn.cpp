#include "core/random.hpp"
#include "synth/sounds/workbench.hpp"

namespace crosstown::synth::sounds {

// Two reeds that do not quite agree, through a flare that favours the band where the ear is keenest.
dsp::Sample car_horn(RootHertz root) {
  constexpr double flare_hertz = 1300;
  Rng rng(0, "car horn", root);
  Partials partials;
  for (const int reed_hertz : {root - 1, root + 1}) {
    for (int harmonic = 1; harmonic <= 12; ++harmonic) {
      const double hertz = reed_hertz * harmonic;
      const double flare = 0.5 + 1.5 * softened(hertz - flare_hertz, 500);
      const double gain = flare * softened(hertz, 2400) / harmonic * (reed_hertz > root ? 0.6 : 1);
      partials.push_back({hertz, gain, {}, rng.uniform(0, 0.25)});
    }
  }
  return sustained(partials, seconds(1));
}

}  // namespace crosstown::synth::sounds
