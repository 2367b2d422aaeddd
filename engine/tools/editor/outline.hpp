// All that a scenario may hold, as one tree of declarations with their defaults.
#pragma once

#include <string>

#include "core/declaration.hpp"

namespace crosstown::editor {

Declaration scenario_outline();

/// What a value may be, as a phrase: "A number from 20 to 300 (beats a minute)".
std::string values_in_words(const Declaration& key);

/// Empty if the key has no value until it is given one.
std::string default_of(const Declaration& key);

}  // namespace crosstown::editor
