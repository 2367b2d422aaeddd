// Adds to a folder of goldens the few cases that would cover what its own do not.
#pragma once

#include "explore/search.hpp"

namespace crosstown::explore {

/// Returns each new case's folder, with what it covers. It replaces nothing.
std::vector<std::pair<std::filesystem::path, std::string>> cover_the_rest(
    const std::filesystem::path& goldens, std::span<const Sample> samples,
    const tools::SessionRequest& request, playtest::Subject& subject);

}  // namespace crosstown::explore
