#include "synth/sounds/workbench.hpp"

namespace crosstown::synth::sounds {

// A brush on a snare: the head's first modes, too short to have a pitch, under a puff of wires.
dsp::Sample bap(RootHertz /*root*/) {
  Waveform drum = ring({{185, 0.5, seconds(0.12)}, {295, 0.3, seconds(0.09)}, {396, 0.15, seconds(0.06)}});
  add(drum, noise_burst(1700, 0.9, seconds(0.24)), 1.1);
  return struck(std::move(drum), seconds(0.002));
}

}  // namespace crosstown::synth::sounds
