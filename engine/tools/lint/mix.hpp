// Checks the buses and the ducking.
#pragma once

#include "lint/lint.hpp"
#include "scenario/scenario.hpp"

namespace crosstown::lint {

std::vector<Finding> mix_findings(const scenario::Scenario& scenario);

}  // namespace crosstown::lint
