#include "core/maths.hpp"
#include "synth/sounds/workbench.hpp"

namespace crosstown::synth::sounds {

// A nylon string under a fingertip. Plucking a fifth of the way along leaves out the fifth harmonic,
// the one that clashes with minor chords.
dsp::Sample soft_pluck(RootHertz root) {
  constexpr double plucked_at = 0.2;
  Partials partials;
  for (int harmonic = 1; harmonic <= 9; ++harmonic) {
    const double hertz = root * harmonic;
    const double shape = maths::sin(std::numbers::pi * harmonic * plucked_at) / harmonic;
    partials.push_back({hertz, shape * softened(hertz, 1500), seconds(2.2 / (0.6 + 0.4 * harmonic))});
  }
  return struck(ring(partials), seconds(0.003));
}

}  // namespace crosstown::synth::sounds
