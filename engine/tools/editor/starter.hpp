// Writes a scenario to start from, and the files that let an editor help with it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/names.hpp"

namespace crosstown::editor {

enum class Starter { city, piece, game };
constexpr auto names_of(Starter /*unused*/) { return name_array("city", "piece", "game"); }

/// `base` is the scenario's path with no extension. Returns the paths of the scenario and of what it names.
/// It never writes over a file: a scenario's is an Error, and an editor's is kept.
std::vector<std::string> write_starter(Starter starter, const std::filesystem::path& base, const Warn& warn);

}  // namespace crosstown::editor
