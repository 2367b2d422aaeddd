// Makes a chart easier by keeping the enemies that fall on the strongest places.
#pragma once

#include <vector>

#include "radar/run.hpp"

namespace crosstown::radar {

/// `beats` are in order, and so is the result.
std::vector<int> thinned(const Chart& chart, std::vector<int> beats, Difficulty difficulty);

}  // namespace crosstown::radar
