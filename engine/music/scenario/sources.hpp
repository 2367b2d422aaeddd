// Finds a scenario's text, and lays it over that of its bases.
#pragma once

#include <filesystem>

#include "core/settings.hpp"
#include "scenario/scenario.hpp"

namespace crosstown::scenario {

struct Source {
  /// A built-in's name, or a path.
  std::string name;
  bool is_built_in = false;
  Node tree;
};

/// A built-in name wins over a file of the same name, so that a command means the same in every folder.
Source open_source(const Assets& assets, const std::string& name_or_path, const std::filesystem::path& folder,
                   const Warn& warn);

/// The source's tree merged over those of all its bases.
Node with_bases(const Assets& assets, Source source, const Warn& warn);

}  // namespace crosstown::scenario
