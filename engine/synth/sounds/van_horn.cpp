#include "synth/sounds/horn.hpp"

namespace crosstown::synth::sounds {

// A coiled trumpet, nasal, with its second tone an octave up.
dsp::Sample van_horn(RootHertz root) { return blown({2, 0.55, 1000, 2000}, root); }

}  // namespace crosstown::synth::sounds
