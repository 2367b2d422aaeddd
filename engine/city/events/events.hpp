// All that a city can tell the music.
#pragma once

#include "city/events/city_events.hpp"
#include "city/events/player_events.hpp"
#include "city/events/traffic_events.hpp"

namespace crosstown::events {

/// Makes them known, with the rules that their ids keep to.
void add_city_events();

}  // namespace crosstown::events
