// Holds a golden case to the limits that it sets.
#pragma once

#include "goldens/case_run.hpp"

namespace crosstown::tools {

/// A line for each limit that the run is over.
std::vector<std::string> broken_limits(const CaseLimits& allowed, const CaseRun& run);

}  // namespace crosstown::tools
