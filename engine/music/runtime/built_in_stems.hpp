// The recordings of the built-in examples, which are rendered from scenarios/stems/ when they are first
// named.
#pragma once

#include "core/assets.hpp"

namespace crosstown::runtime {

/// `path` is SCORE/LAYER.wav. Throws an Error if there is no such score, and is null if it has no such layer.
SharedSource open_built_in_stem(const Assets& assets, const std::string& path);

}  // namespace crosstown::runtime
