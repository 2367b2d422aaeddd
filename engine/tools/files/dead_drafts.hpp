// Names drafts, and removes those that killed runs have left.
#pragma once

#include <filesystem>
#include <string>

namespace crosstown::tools {

std::string new_draft_name();

/// Call it before making a draft there. It looks only the first time that it is given a folder, since a
/// batch writes there thousands of times. What cannot be listed or removed is left.
void remove_dead_drafts(const std::filesystem::path& folder);

}  // namespace crosstown::tools
