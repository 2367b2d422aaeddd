// The ground of a map before anything is built on it.
#pragma once

#include "town/settings.hpp"

namespace crosstown::sim {

using events::Ground;
using Landscape = Grid<Ground>;

/// Rivers run from north to south, and rail lines from west to east.
Landscape generate_landscape(const Settings& settings, Seed seed);

}  // namespace crosstown::sim
