// Collects what happens in the city, until the game hands it out as events.
#pragma once

#include <vector>

#include "city/events/events.hpp"

namespace crosstown::city::sim {

using Journal = std::vector<events::Payload>;

}  // namespace crosstown::city::sim
