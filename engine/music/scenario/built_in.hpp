// The files of scenarios/, which the build compiles in so that they work from any folder.
#pragma once

#include <span>
#include <string_view>

#include "core/assets.hpp"

namespace crosstown::scenario {

struct BuiltIn {
  std::string_view name;
  std::string_view text;
};

/// The scenarios, by name without an extension, in order.
std::span<const BuiltIn> built_ins();

/// Their scripts and the starter files, by path from scenarios/. Throws an Error if there is no such file.
std::string_view built_in_file(std::string_view path);

/// What opens a stem such as calm/strings.wav. It takes the runtime to render one, so that sets it.
using StemOpener = SharedSource (*)(const Assets& assets, const std::string& path);
StemOpener& built_in_stem_opener();

}  // namespace crosstown::scenario
