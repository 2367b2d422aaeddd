// A map drawn as text, a character a tile. docs/composing/staging.md lists the marks.
#pragma once

#include "city/sim/buildings.hpp"
#include "city/sim/map/landscape.hpp"

namespace crosstown::city::sim {

Landscape landscape_of(const Drawing& drawing);

/// The building that a tile's mark stands for. Its doorstep is still to be chosen.
std::optional<Site> site_drawn_at(const Drawing& drawing, Tile tile);

}  // namespace crosstown::city::sim
