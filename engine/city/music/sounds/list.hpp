#pragma once

#include "instruments/instrument.hpp"

namespace crosstown::sounds {

extern const instruments::Instrument car_horn, van_horn, truck_horn, small_engine, big_engine,
    electric_engine, road_wash;

}  // namespace crosstown::sounds
