#include "city/music/sounds/list.hpp"
#include "instruments/sounds/workbench.hpp"

namespace crosstown::sounds {

// A highway a long way off. The air has taken the highs, and what is left swells as platoons go by.
// The loop is long, so that the ear cannot learn it.
static dsp::Sample build_road_wash(RootHertz /*root*/) {
  constexpr Micros loop = seconds(8);
  Waveform rumble = noise_loop(260, 0.7, loop);
  flutter(rumble, 0.125, 0.2);
  Waveform tyres = noise_loop(850, 0.9, loop);
  flutter(tyres, 0.375, 0.35);
  add(rumble, tyres, 0.3);
  return looped(std::move(rumble));
}

const Instrument road_wash = traffic_noise("road_wash", build_road_wash);

}  // namespace crosstown::sounds
