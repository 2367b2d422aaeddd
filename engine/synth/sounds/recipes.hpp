// A recipe builds one sound at one pitch. Each lives in its own file.
#pragma once

#include "dsp/sample.hpp"

namespace crosstown::synth::sounds {

/// A whole number, so that a loop of whole seconds holds whole cycles. Unpitched recipes ignore it.
using RootHertz = int;

dsp::Sample warm_pad(RootHertz root);
dsp::Sample air_pad(RootHertz root);
dsp::Sample hum(RootHertz root);
dsp::Sample round_bass(RootHertz root);
dsp::Sample felt_mallet(RootHertz root);
dsp::Sample marimba(RootHertz root);
dsp::Sample electric_piano(RootHertz root);
dsp::Sample kalimba(RootHertz root);
dsp::Sample glass(RootHertz root);
dsp::Sample soft_pluck(RootHertz root);
dsp::Sample car_horn(RootHertz root);
dsp::Sample van_horn(RootHertz root);
dsp::Sample truck_horn(RootHertz root);
dsp::Sample tick(RootHertz root);
dsp::Sample tap(RootHertz root);
dsp::Sample chime(RootHertz root);
dsp::Sample boom(RootHertz root);
dsp::Sample bap(RootHertz root);
dsp::Sample hat(RootHertz root);
dsp::Sample train_clack(RootHertz root);
dsp::Sample small_engine(RootHertz root);
dsp::Sample big_engine(RootHertz root);
dsp::Sample electric_engine(RootHertz root);
dsp::Sample road_wash(RootHertz root);

}  // namespace crosstown::synth::sounds
