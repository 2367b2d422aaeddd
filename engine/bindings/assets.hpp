// Where a game keeps its files: on the disk, in memory, in a pack, or behind a callback.
#pragma once

#include <string>

#include "core/pack.hpp"

namespace crosstown::bindings {

/// `bytes` are those of the named file or of a pack, unless they are empty.
Mounted mount_assets(const std::string& name, const std::string& bytes, const Assets::Reader& read);

/// The scenario that was opened at `path` with other text, among the same neighbours.
Mounted mount_edit(const Assets& assets, const std::filesystem::path& path, const std::string& text);

}  // namespace crosstown::bindings
