// The names of a render's files.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "scenario/scenario.hpp"

namespace crosstown::pipeline {

struct OutputNames {
  std::filesystem::path audio;
  std::filesystem::path midi;
  std::filesystem::path timing;

  std::filesystem::path with_extension(std::string_view extension) const {
    return std::filesystem::path(audio).replace_extension(extension);
  }
  /// Every name that a run with this stem may write: audio of any kind, a page, and those of `extensions`.
  std::vector<std::filesystem::path> family(std::initializer_list<const char*> extensions) const;
};

/// SCENARIO-SEED.
std::string default_stem(const scenario::Scenario& scenario);

/// `chosen` is the audio file's name. Without an extension it gets .wav; a folder gets the default name.
/// Standard output has no other files.
OutputNames output_names(const std::optional<std::filesystem::path>& chosen, const std::string& stem);

}  // namespace crosstown::pipeline
