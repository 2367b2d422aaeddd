// Collects what happens in the city, until the game hands it out as events.
#pragma once

#include <vector>

#include "events/event.hpp"

namespace crosstown::sim {

using Journal = std::vector<events::Happening>;

}  // namespace crosstown::sim
