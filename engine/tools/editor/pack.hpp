// Puts a scenario and all that it reads into one file.
#pragma once

#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/pack.hpp"
#include "files/inputs.hpp"

namespace crosstown::tools {

/// `later` are scenarios that a game will change to, by their paths from the first. `assets` has a new
/// record.
Pack pack_of(const std::string& scenario, const std::vector<std::string>& later, const Warn& warn,
             const Assets& assets = inputs().with_new_record());

}  // namespace crosstown::tools
