// What the editor's importer needs of the engine.
#pragma once

#include <string>

#include "bindings/godot/native/variant.hpp"

namespace crosstown::godot {

/// Checks the score or pack at `source`, and writes it with all that it reads to `pack`. Both are paths on
/// the disk. The result has the `files` that it asked for, even if it failed, its `errors` and `warnings`,
/// and if all went well an `outline` of its names.
Variant import_score(const std::string& source, const std::string& pack);

}  // namespace crosstown::godot
