#include "city/music/sounds/horn.hpp"

namespace crosstown::sounds {

// Two long air horns, nearly as strong as each other, whose wide mouths let the low harmonics out.
static dsp::Sample build_truck_horn(RootHertz root) { return blown({1.5, 0.65, 650, 1900}, root); }

const Instrument truck_horn{
    .name = "truck_horn", .sustains = true, .program = 57, .recipe = build_truck_horn};

}  // namespace crosstown::sounds
