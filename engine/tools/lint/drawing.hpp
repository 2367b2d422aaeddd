#pragma once

// The chord network as an SVG picture.
#include "lint/eras.hpp"

namespace crosstown::lint {

std::string draw_network(const Network& network, const Era& era, const std::string& title,
                         const std::string& caption);

}  // namespace crosstown::lint
