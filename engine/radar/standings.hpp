// How a run stands from moment to moment, for whatever shows it.
#pragma once

#include "radar/run.hpp"

namespace crosstown::radar {

struct Standing {
  Micros from;
  std::int64_t score = 0;
  int combo = 0;
  int survivors = 0;
  Share depth;
};

/// The start, and then one for each shot or stray, in the order in which they were judged. Times never
/// decrease.
std::vector<Standing> standings(const Run& run);

}  // namespace crosstown::radar
