// What golden cases cover, and whether one still shows a finding.
#pragma once

#include "goldens/golden_case.hpp"
#include "goldens/goldens.hpp"
#include "playtest/coverage.hpp"

namespace crosstown::tools {

/// For each scenario that the cases play, or for `only` that one, by its built-in name or its path.
std::map<std::string, playtest::Coverage> coverage_of(const GoldenRequest& request,
                                                      const std::optional<std::string>& only = {});

/// A line for each of the case's `never` that it shows.
std::vector<std::string> findings_in(const GoldenCase& golden);

}  // namespace crosstown::tools
