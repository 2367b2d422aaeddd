// Lets layers enter and leave, on the boundaries of phrases.
#pragma once

#include "composer/part.hpp"

namespace crosstown::composer {

class Performance;

std::unique_ptr<Part> make_entries(Performance& performance);

}  // namespace crosstown::composer
