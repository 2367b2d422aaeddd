#pragma once

// Finds small changes to a scenario that end a stall, by making each and examining the result.
#include "lint/examination.hpp"

namespace crosstown::lint {

/// In words, with at most one of each kind. Those that end every stall are chosen before those that end only
/// this.
std::vector<std::string> cures_for(const Examination& examined, const Stall& stall);

}  // namespace crosstown::lint
