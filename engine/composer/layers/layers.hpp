// The layers of the music. Each lives in its own file.
#pragma once

#include <memory>

#include "composer/stage.hpp"

namespace crosstown::composer {

std::unique_ptr<Part> make_pads(Stage& stage);
std::unique_ptr<Part> make_pulses(Stage& stage);
std::unique_ptr<Part> make_bass(Stage& stage);
std::unique_ptr<Part> make_horns(Stage& stage);

}  // namespace crosstown::composer
