// An instrument: one long partial, and a shorter one that is out of tune with it.
#include "instruments/sounds/workbench.hpp"

namespace crosstown::sounds {

static dsp::Sample build_gong(RootHertz root) {
  const double hertz = root;
  return struck(ring({{hertz, 1, seconds(3)}, {hertz * 2.76, 0.2, seconds(0.2)}}), seconds(0.002));
}

extern const Instrument gong{.name = "gong", .program = 14, .recipe = build_gong};

}  // namespace crosstown::sounds
