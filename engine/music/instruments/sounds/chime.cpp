#include "instruments/sounds/workbench.hpp"

namespace crosstown::sounds {

// A small tuned bell. Its octaves come in close pairs that shimmer, and its clang is gone before it can
// clash.
static dsp::Sample build_chime(RootHertz root) {
  const double hertz = root;
  const double octave = 0.4 * softened(hertz * 2, 3000);
  return struck(ring({{hertz, 1, seconds(2.2)},
                      {hertz * 2, octave, seconds(1.6)},
                      {hertz * 2 + 2.7, octave / 2, seconds(1.5)},
                      {hertz * 4, 0.25 * softened(hertz * 4, 3000), seconds(0.7)},
                      {hertz * 2.76, 0.2 * softened(hertz * 2.76, 3000), seconds(0.12)}}),
                seconds(0.002));
}

const Instrument chime{.name = "chime", .program = 10, .drum_key = 81, .recipe = build_chime};

}  // namespace crosstown::sounds
