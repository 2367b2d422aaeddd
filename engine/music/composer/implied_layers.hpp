// Writes out in a scenario's tree the layers and generators that its other keys only imply.
#pragma once

#include "core/node.hpp"

namespace crosstown::composer {

void declare_implied_layers(Node& tree);

}  // namespace crosstown::composer
