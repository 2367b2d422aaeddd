#include "city/music/sounds/horn.hpp"

namespace crosstown::sounds {

// A coiled trumpet, nasal, with its second tone an octave up.
static dsp::Sample build_van_horn(RootHertz root) { return blown({2, 0.55, 1000, 2000}, root); }

const Instrument van_horn{.name = "van_horn", .sustains = true, .program = 69, .recipe = build_van_horn};

}  // namespace crosstown::sounds
