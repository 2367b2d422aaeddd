#include "city/music/sounds/list.hpp"
#include "instruments/sounds/workbench.hpp"

namespace crosstown::sounds {

// Mostly tyres, with the faint whine of a motor and the slow throb of a wheel out of round.
static dsp::Sample build_electric_engine(RootHertz /*root*/) {
  constexpr Micros loop = seconds(2);
  Waveform tyres = noise_loop(400, 1.3, loop);
  add(tyres, noise_loop(880, 14, loop), 0.1);
  flutter(tyres, 4.5, 0.25);
  return looped(std::move(tyres));
}

const Instrument electric_engine = traffic_noise("electric_engine", build_electric_engine);

}  // namespace crosstown::sounds
