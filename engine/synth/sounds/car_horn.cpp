#include "synth/sounds/horn.hpp"

namespace crosstown::synth::sounds {

// Small discs, with a flare that favours the band where the ear is keenest.
dsp::Sample car_horn(RootHertz root) { return blown({1.5, 0.4, 1400, 2400}, root); }

}  // namespace crosstown::synth::sounds
