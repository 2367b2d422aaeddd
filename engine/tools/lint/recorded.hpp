// Checks a score's clips and transitions.
#pragma once

#include "lint/lint.hpp"
#include "scenario/scenario.hpp"

namespace crosstown::lint {

/// It decodes every clip, and throws an Error for one that is damaged.
std::vector<Finding> clip_findings(const scenario::Scenario& scenario);
std::vector<Finding> transition_findings(const scenario::Scenario& scenario);

}  // namespace crosstown::lint
