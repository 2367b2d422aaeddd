// Puts a scenario and all that it reads into one file.
#pragma once

#include <string>
#include <vector>

#include "core/assets.hpp"
#include "core/error.hpp"
#include "core/pack.hpp"

namespace crosstown::scenario {

/// `later` are scenarios that a game will change to, by their paths from the first. `assets` has a new
/// record.
Pack pack_of(const std::string& scenario, const std::vector<std::string>& later, const Warn& warn,
             const Assets& assets);

}  // namespace crosstown::scenario
