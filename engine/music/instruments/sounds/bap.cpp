#include "instruments/sounds/workbench.hpp"

namespace crosstown::sounds {

// A brush on a snare: the head's first modes, too short to have a pitch, under a puff of wires.
static dsp::Sample build_bap(RootHertz /*root*/) {
  Waveform drum = ring({{185, 0.5, seconds(0.12)}, {295, 0.3, seconds(0.09)}, {396, 0.15, seconds(0.06)}});
  add(drum, noise_burst(1700, 0.9, seconds(0.24)), 1.1);
  return struck(std::move(drum), seconds(0.002));
}

const Instrument bap{.name = "bap", .is_pitched = false, .program = 118, .drum_key = 38, .recipe = build_bap};

}  // namespace crosstown::sounds
