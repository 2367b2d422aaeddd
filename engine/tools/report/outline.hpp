// Tells a page what a score allows, which no log does: its parameters, its sections and the ways between
// them.
#pragma once

#include <string>

#include "composer/composition.hpp"
#include "core/bytes.hpp"

namespace crosstown::report {

/// Each line has `scenario`, to tell it from those of another outline.
void write_outline(const std::string& scenario, const composer::Composition& composition, ByteSink& page);

}  // namespace crosstown::report
