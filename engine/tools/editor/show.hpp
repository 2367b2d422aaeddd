// A scenario as one file of YAML, with every key in force and where each value came from.
#pragma once

#include <string>

#include "scenario/scenario.hpp"

namespace crosstown::editor {

/// Paths are made whole, so the text renders the same from any folder.
std::string shown(const scenario::Scenario& scenario);

}  // namespace crosstown::editor
