// Checks what a composer has written out: the form and the phrases.
#pragma once

#include "lint/lint.hpp"
#include "scenario/scenario.hpp"

namespace crosstown::lint {

/// The scenario's own arrangement if it has no sections, or else that of each.
std::vector<composer::Arrangement> arrangements_of(const scenario::Scenario& scenario);

std::vector<Finding> form_findings(const scenario::Scenario& scenario);
std::vector<Finding> phrase_findings(const scenario::Scenario& scenario);
/// Keys that let the harmony travel, where it has no progression or must keep to a recording.
std::vector<Finding> travel_findings(const scenario::Scenario& scenario);

}  // namespace crosstown::lint
