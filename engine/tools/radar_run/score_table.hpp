// The file of radar scores: JSON Lines, song by song, each song's best first.
#pragma once

#include <filesystem>

#include "core/platform/file_lock.hpp"
#include "files/output_file.hpp"
#include "radar/run_key.hpp"

namespace crosstown::tools {

struct ScoreEntry {
  radar::RunKey key;
  /// Kept as it was read, with any fields that others have added.
  std::string line;
};

class ScoreTable {
 public:
  /// Reads what `output` will replace. Other runs wait for that file until this table is destroyed.
  explicit ScoreTable(OutputFile& output);

  /// A run that is there already is not added again. Of equal scores, the earlier ranks higher.
  void add(const std::string& title, const radar::RunKey& key, const radar::Run& run);
  void write(ByteSink& sink) const;
  /// The best of the key's song, and the key's own entry.
  std::string text(const radar::RunKey& key) const;

 private:
  platform::FileLock lock_;
  std::vector<ScoreEntry> entries_;
};

/// Reads such a file and leaves it alone.
std::vector<radar::RunKey> keys_in_scores(const std::filesystem::path& name);

}  // namespace crosstown::tools
