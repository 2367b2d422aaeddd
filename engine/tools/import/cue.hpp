// Writes a scenario that plays a MIDI file.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/error.hpp"

namespace crosstown::tools {

struct CueImport {
  std::filesystem::path song;
  std::optional<std::filesystem::path> soundfont;
  std::filesystem::path output;
};

/// Returns a line about what it holds. It never writes over a file, since that may have been edited.
std::string import_cue(const CueImport& request, const Warn& warn);

}  // namespace crosstown::tools
