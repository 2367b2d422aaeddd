// The ground of a map before anything is built on it.
#pragma once

#include "city/settings/game_settings.hpp"

namespace crosstown::city::sim {

using events::Ground;
using Landscape = Grid<Ground>;

/// Rivers run from north to south, and rail lines from west to east.
Landscape generate_landscape(const GameSettings& settings, Seed seed);

}  // namespace crosstown::city::sim
