// The names of a render's files.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "core/error.hpp"
#include "files/output_file.hpp"
#include "report/page.hpp"
#include "scenario/scenario.hpp"

namespace crosstown::tools {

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

// Keeps the files that belong together, such as a render's audio, logs and page, from contradicting each
// other in silence.

/// Commits `files`. If that changes any of `family`, those that an earlier run left are named in a warning,
/// and a page among them is made to say that it is out of date. None is removed.
void commit_among(std::span<OutputFile* const> files, std::span<const std::filesystem::path> family,
                  const Warn& warn);

/// How a page in the same folder names a finished file, and knows it again.
report::Link page_link_to(const OutputFile& file);

}  // namespace crosstown::tools
