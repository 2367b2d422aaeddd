#include "instruments/sounds/workbench.hpp"

namespace crosstown::sounds {

// A thumb on a thick string. The upper harmonics die first, but last long enough
// to carry the pitch on speakers too small for the fundamental.
static dsp::Sample build_round_bass(RootHertz root) {
  const double hertz = root;
  return struck(ring({{hertz, 1, seconds(9)},
                      {hertz * 2, 0.55, seconds(7)},
                      {hertz * 3, 0.2, seconds(4)},
                      {hertz * 4, 0.1, seconds(2.5)},
                      {hertz * 6, 0.02, seconds(0.8)}}),
                seconds(0.012));
}

const Instrument round_bass{.name = "round_bass", .program = 32, .recipe = build_round_bass};

}  // namespace crosstown::sounds
