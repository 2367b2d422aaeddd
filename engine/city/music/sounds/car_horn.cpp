#include "city/music/sounds/horn.hpp"

namespace crosstown::sounds {

// Small discs, with a flare that favours the band where the ear is keenest.
static dsp::Sample build_car_horn(RootHertz root) { return blown({1.5, 0.4, 1400, 2400}, root); }

const Instrument car_horn{.name = "car_horn", .sustains = true, .program = 59, .recipe = build_car_horn};

}  // namespace crosstown::sounds
