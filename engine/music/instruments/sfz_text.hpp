// The text of an SFZ file, as a run of headers and opcodes.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "core/assets.hpp"
#include "core/error.hpp"

namespace crosstown::instruments {

/// Finds files as Windows does: with either slash, and in any letter case.
class FileFinder {
 public:
  explicit FileFinder(Assets its_assets) : assets(std::move(its_assets)) {}

  /// Empty if there is no such file.
  std::optional<std::filesystem::path> find(const std::filesystem::path& folder, std::string name);

  const Assets assets;

 private:
  /// By folder, and then by name in lower case.
  std::map<std::filesystem::path, std::map<std::string, std::string>> listings_;
};

struct SfzWord {
  /// An opcode in lower case, or a header with its brackets.
  std::string name;
  std::string value;
  Place place;
};

/// Without comments, with each #include read and each #define put in. Errors give the file and line.
void read_sfz_words(const std::filesystem::path& path, FileFinder& finder,
                    const std::function<void(const SfzWord&)>& take);

}  // namespace crosstown::instruments
