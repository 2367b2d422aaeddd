// The files of scenarios/, which the build compiles in so that they work from any folder.
#pragma once

#include <span>
#include <string_view>

namespace crosstown::scenario {

struct BuiltIn {
  std::string_view name;
  std::string_view yaml;
};

/// In order of name.
std::span<const BuiltIn> built_ins();

}  // namespace crosstown::scenario
