// Remembers the files that the program reads, so that no output can take their place. Only its own earlier
// output, such as a golden, is read through a plain `Assets`.
#pragma once

#include "core/assets.hpp"

namespace crosstown::tools {

/// A new store whose files count as inputs.
Assets inputs();
/// The name under which this file was read as an input, whatever name or link leads to it now.
std::optional<std::filesystem::path> name_as_input(const std::filesystem::path& path);

}  // namespace crosstown::tools
