#pragma once

// A benchmark's results for people, programs and spreadsheets, and as a picture.
#include "bench/results.hpp"

namespace crosstown::bench {

std::string as_table(const Results& results, Budget budget);
std::string as_json(const Results& results, Budget budget);
std::string as_csv(const Results& results);
std::string as_svg(const Results& results, Budget budget);

}  // namespace crosstown::bench
