#pragma once

#include "diff/comparison.hpp"

namespace crosstown::tools {

/// An SVG grid of bars against each aspect's layers, in which what differs is marked.
std::string difference_picture(const std::string& title, const Account& now, const Comparison& comparison);

}  // namespace crosstown::tools
