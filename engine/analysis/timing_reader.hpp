// Reads a timing log into an account of its traffic, harmony, rhythm, horns and dynamics.
#pragma once

#include <istream>

#include "analysis/account.hpp"

namespace crosstown::analysis {

/// `name` is what errors call the input; they give the line too.
Account read_timing_log(std::istream& input, const std::string& name);

}  // namespace crosstown::analysis
