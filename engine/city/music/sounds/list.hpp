#pragma once

#include "instruments/instrument.hpp"

namespace crosstown::sounds {

extern const instruments::Instrument car_horn, van_horn, truck_horn, small_engine, big_engine,
    electric_engine, road_wash;

/// What the engines and the wash share: each is a loop of noise with no pitch.
inline instruments::Instrument traffic_noise(const char* name,
                                             decltype(instruments::Instrument::recipe) recipe) {
  return {
      .name = name, .is_pitched = false, .sustains = true, .program = 122, .drum_key = 69, .recipe = recipe};
}

}  // namespace crosstown::sounds
