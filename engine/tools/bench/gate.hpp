// Judges the 99th-percentile block of a scene, or of each load, against the budget.
#pragma once

#include "bench/results.hpp"
#include "report/verdict.hpp"

namespace crosstown::bench {

/// One for a scene, or one for each load. Throws an Error if a scene has no whole block to judge.
std::vector<report::Verdict> judge(const Results& results, Budget budget);

}  // namespace crosstown::bench
