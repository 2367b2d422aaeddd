// Where a game keeps its files: on the disk, in memory, in a pack, or behind a callback.
#pragma once

#include "core/pack.hpp"
#include "crosstown/engine.hpp"

namespace crosstown::bindings {

/// Empty if the game has neither kind of reader.
Assets::Opener opener_for(const FileReader& read, const PartReader& read_part = {});

/// `bytes` are those of the named file or of a pack, unless they are empty.
Mounted mount_assets(const std::string& name, const std::string& bytes, const Assets::Opener& open);

/// The scenario that was opened at `path` with other text, among the same neighbours.
Mounted mount_edit(const Assets& assets, const std::filesystem::path& path, const std::string& text);

}  // namespace crosstown::bindings
