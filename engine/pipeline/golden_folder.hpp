// The files of one golden case.
#pragma once

#include "analysis/comparison.hpp"
#include "pipeline/case_run.hpp"

namespace crosstown::pipeline {

class GoldenFolder {
 public:
  explicit GoldenFolder(std::filesystem::path path) : path_(std::move(path)) {}

  std::string name() const { return path_.filename().string(); }
  std::filesystem::path case_file() const { return path_ / "case.yaml"; }

  /// The names of the files that `accept` would write and that are not there.
  std::vector<std::string> missing(bool wants_clip) const;
  /// Files that `accept` once wrote, and that nothing now asks for.
  std::vector<std::filesystem::path> strays(bool wants_clip) const;

  /// An aspect whose file is missing is empty.
  analysis::Account read_account() const;
  /// Empty if there is none.
  std::vector<float> read_clip() const;
  /// Writes the files that differ, and removes a clip that is no longer asked for.
  void write(const CaseRun& run) const;

 private:
  std::filesystem::path file_for(analysis::Aspect aspect) const;
  std::filesystem::path clip_file() const { return path_ / "listen.flac"; }

  std::filesystem::path path_;
};

/// The folders with a case or any golden in them, by name. A folder that is itself a case gives only that.
std::vector<GoldenFolder> golden_folders(const std::filesystem::path& root);

}  // namespace crosstown::pipeline
