#include "synth/sounds/horn.hpp"

namespace crosstown::synth::sounds {

// Two long air horns, nearly as strong as each other, whose wide mouths let the low harmonics out.
dsp::Sample truck_horn(RootHertz root) { return blown({1.5, 0.65, 650, 1900}, root); }

}  // namespace crosstown::synth::sounds
