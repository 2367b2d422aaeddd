// Finds all the mistakes in a tree, with a reader that stops at the first.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/node.hpp"

namespace crosstown::scenario {

/// Takes out whatever `read` refuses and tries again, until it passes. Returns the messages in the order of
/// the files, without those that only follow from an earlier one.
std::vector<std::string> mistakes_in(Node tree, const std::function<void(const Node&)>& read);

}  // namespace crosstown::scenario
