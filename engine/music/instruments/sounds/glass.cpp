#include "instruments/sounds/workbench.hpp"

namespace crosstown::sounds {

// No glass is quite round, so each mode splits into a close pair that beats slowly.
static dsp::Sample build_glass(RootHertz root) {
  const double hertz = root;
  const double second = 0.3 * softened(hertz * 3, 2800);
  return struck(ring({{hertz, 1, seconds(3)},
                      {hertz + 1.6, 0.22, seconds(2.6)},
                      {hertz * 3, second, seconds(1.2)},
                      {hertz * 3 + 3.4, second / 2, seconds(1)},
                      {hertz * 5.42, 0.12 * softened(hertz * 5.42, 2800), seconds(0.3)}}),
                seconds(0.004));
}

const Instrument glass{.name = "glass", .program = 8, .recipe = build_glass};

}  // namespace crosstown::sounds
