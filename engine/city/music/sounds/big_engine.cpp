#include "city/music/sounds/list.hpp"
#include "instruments/sounds/workbench.hpp"

namespace crosstown::sounds {

// A diesel fires slowly into a long pipe, and its uneven cylinders make the whole note lope.
static dsp::Sample build_big_engine(RootHertz /*root*/) {
  constexpr Micros loop = seconds(2);
  Waveform exhaust = noise_loop(125, 2.8, loop);
  add(exhaust, noise_loop(340, 1.8, loop), 0.45);
  flutter(exhaust, 28, 0.85);
  flutter(exhaust, 7, 0.45);
  return looped(std::move(exhaust));
}

const Instrument big_engine = traffic_noise("big_engine", build_big_engine);

}  // namespace crosstown::sounds
