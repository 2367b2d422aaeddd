// JSON text to a tree, within the limits on size and depth.
#pragma once

#include "core/node.hpp"

namespace crosstown::scenario {

/// Keys that start with "_" are comments, and a null is as good as no key. Values know their file but not
/// their line.
Node parse_json(const std::string& text, const std::string& source);

}  // namespace crosstown::scenario
