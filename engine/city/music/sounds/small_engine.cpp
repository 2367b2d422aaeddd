#include "city/music/sounds/list.hpp"
#include "instruments/sounds/workbench.hpp"

namespace crosstown::sounds {

// Four cylinders behind a silencer. No two firings are alike, so it is noise in puffs more than a tone, and
// it stays out of the way of the harmony.
static dsp::Sample build_small_engine(RootHertz /*root*/) {
  constexpr Micros loop = seconds(2);
  Waveform exhaust = noise_loop(210, 2.2, loop);
  add(exhaust, noise_loop(520, 1.6, loop), 0.35);
  flutter(exhaust, 47, 0.8);
  return looped(std::move(exhaust));
}

const Instrument small_engine = traffic_noise("small_engine", build_small_engine);

}  // namespace crosstown::sounds
