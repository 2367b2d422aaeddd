#pragma once

// Sets a benchmark against the JSON of an earlier one.
#include <filesystem>

#include "bench/results.hpp"
#include "core/error.hpp"

namespace crosstown::bench {

/// Noise cannot be told from fewer.
inline constexpr int least_runs_to_compare = 3;

Results read_baseline(const std::filesystem::path& path);
/// A line for each load, feature, effect or stage that is slower than the noise of both can explain.
/// Throws an Error if the two did not time the same thing.
std::vector<std::string> slowdowns(const Results& before, const Results& now, const Warn& warn);

}  // namespace crosstown::bench
