// The file of radar scores: JSON Lines, song by song, each song's best first.
#pragma once

#include <filesystem>

#include "radar/run_key.hpp"

namespace crosstown::pipeline {

class ScoreTable {
 public:
  /// Reads the file if it exists. Other runs that use its folder wait until this table is destroyed.
  explicit ScoreTable(std::filesystem::path path);
  ScoreTable(const ScoreTable&) = delete;
  ScoreTable& operator=(const ScoreTable&) = delete;
  ~ScoreTable();

  /// A run that is there already is not added again. Of equal scores, the earlier ranks higher.
  void add(const std::string& title, const radar::RunKey& key, const radar::Run& run);
  void write(ByteSink& sink) const;
  /// The best of the key's song, and the key's own entry.
  std::string text(const radar::RunKey& key) const;

 private:
  struct Entry {
    radar::RunKey key;
    /// Kept as it was read, with any fields that others have added.
    std::string line;
  };

  void read();

  std::filesystem::path path_;
  std::vector<Entry> entries_;
  int folder_ = -1;
};

}  // namespace crosstown::pipeline
