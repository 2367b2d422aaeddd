// The second way to compose: authored notes, and a pulse for each line whose stops are its steps.
// These parts, and the lines of generators/pulses.hpp, take the place of the network and the groove.
#pragma once

#include <memory>

#include "composer/stage.hpp"

namespace crosstown::composer {

std::unique_ptr<Part> make_sliding_window(Stage& stage);
std::unique_ptr<Part> make_flams(Stage& stage);

}  // namespace crosstown::composer
