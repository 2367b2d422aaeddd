#include "instruments/sounds/workbench.hpp"

namespace crosstown::sounds {

// A closed mouth lets little through but the fundamental and a nasal band. It is steady, since a hundred of
// them make their own movement.
static dsp::Sample build_hum(RootHertz root) {
  constexpr double nasal_hertz = 900;
  Partials partials{{static_cast<double>(root), 1}};
  for (const int harmonic : {2, 3, 4, 6}) {
    const double hertz = root * harmonic;
    const double gain =
        (0.5 + softened(hertz - nasal_hertz, 300)) * softened(hertz, 1400) / (harmonic * harmonic);
    partials.push_back({hertz, gain, {}, 0.17 * harmonic});
  }
  return sustained(partials, seconds(1));
}

const Instrument hum{.name = "hum", .sustains = true, .program = 53, .recipe = build_hum};

}  // namespace crosstown::sounds
