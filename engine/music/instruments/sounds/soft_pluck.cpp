#include "core/maths.hpp"
#include "instruments/sounds/workbench.hpp"

namespace crosstown::sounds {

// A nylon string under a fingertip. Plucking a fifth of the way along leaves out the fifth harmonic,
// the one that clashes with minor chords.
static dsp::Sample build_soft_pluck(RootHertz root) {
  constexpr double plucked_at = 0.2;
  Partials partials;
  for (int harmonic = 1; harmonic <= 9; ++harmonic) {
    const double hertz = root * harmonic;
    const double shape = maths::sin(std::numbers::pi * harmonic * plucked_at) / harmonic;
    partials.push_back({hertz, shape * softened(hertz, 1500), seconds(2.2 / (0.6 + 0.4 * harmonic))});
  }
  return struck(ring(partials), seconds(0.003));
}

const Instrument soft_pluck{.name = "soft_pluck", .program = 24, .recipe = build_soft_pluck};

}  // namespace crosstown::sounds
