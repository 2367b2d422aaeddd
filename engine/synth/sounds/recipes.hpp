// A recipe builds one sound at one pitch. Each lives in its own file.
#pragma once

#include "dsp/sample.hpp"

namespace crosstown::synth::sounds {

/// A whole number, so that a loop of whole seconds holds whole cycles. Unpitched recipes ignore it.
using RootHertz = int;

dsp::Sample warm_pad(RootHertz root);
dsp::Sample round_bass(RootHertz root);
dsp::Sample felt_mallet(RootHertz root);
dsp::Sample marimba(RootHertz root);
dsp::Sample electric_piano(RootHertz root);
dsp::Sample kalimba(RootHertz root);
dsp::Sample glass(RootHertz root);
dsp::Sample soft_pluck(RootHertz root);
dsp::Sample car_horn(RootHertz root);
dsp::Sample boom(RootHertz root);
dsp::Sample bap(RootHertz root);
dsp::Sample hat(RootHertz root);

}  // namespace crosstown::synth::sounds
