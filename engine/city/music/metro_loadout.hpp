// Turns a Mini Metro audio loadout into the keys of a scenario.
#pragma once

#include "core/node.hpp"

namespace crosstown::city {

/// Empty for any other file. Errors use the loadout's own names. What has no meaning here is named in one
/// warning.
std::optional<Node> scenario_from_loadout(const Node& loadout, const Warn& warn);

}  // namespace crosstown::city
