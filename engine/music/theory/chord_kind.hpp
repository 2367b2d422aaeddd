// Reads what follows the root in a chord symbol, such as the m7b5 of F#m7b5.
#pragma once

#include <string_view>
#include <vector>

#include "theory/key.hpp"

namespace crosstown::theory {

/// The root, third, fifth and seventh first, where it has them. `is_minor` is for a numeral in lower case.
/// Throws an Error that names what it cannot read.
std::vector<Fifths> intervals_of_kind(std::string_view kind, bool is_minor);

}  // namespace crosstown::theory
