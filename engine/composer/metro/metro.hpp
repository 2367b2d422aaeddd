// The second way to compose: authored notes, and a pulse for each line whose stops are its steps.
// These parts take the place of the progression, the groove and the pulses.
#pragma once

#include <memory>

#include "composer/stage.hpp"

namespace crosstown::composer {

std::unique_ptr<Part> make_sliding_window(Stage& stage);
std::unique_ptr<Part> make_lines(Stage& stage);
std::unique_ptr<Part> make_flams(Stage& stage);

}  // namespace crosstown::composer
