#include "instruments/sounds/workbench.hpp"

namespace crosstown::sounds {

// A metal bar tuned to 1 : 4 : 10, as on a vibraphone. Felt stays in contact for long, so it wakes few highs.
static dsp::Sample build_felt_mallet(RootHertz root) {
  const double hertz = root;
  return struck(ring({{hertz, 1, seconds(2.6)},
                      {hertz * 2, 0.08, seconds(1.2)},
                      {hertz * 4, 0.4 * softened(hertz * 4, 1600), seconds(0.7)},
                      {hertz * 10, 0.15 * softened(hertz * 10, 1600), seconds(0.15)}}),
                seconds(0.005));
}

const Instrument felt_mallet{.name = "felt_mallet", .program = 11, .recipe = build_felt_mallet};

}  // namespace crosstown::sounds
