// The files of one golden case.
#pragma once

#include "diff/comparison.hpp"
#include "goldens/case_run.hpp"

namespace crosstown::tools {

// One aspect as a text file that reads well in a pull request.

inline constexpr std::string_view golden_mark = "# crosstown golden ";
inline constexpr int golden_version = 1;

std::string golden_text(Aspect aspect, const Rows& rows);
/// `name` is what errors call the text; they give the line too.
Rows parse_golden(const std::string& text, const std::string& name);

class GoldenFolder {
 public:
  GoldenFolder(std::filesystem::path path, const Assets& assets) : path_(std::move(path)), assets_(assets) {}

  std::string name() const { return path_.filename().string(); }
  std::filesystem::path case_file() const { return path_ / "case.yaml"; }

  /// The names of the files that `accept` would write and that are not there.
  std::vector<std::string> missing(bool wants_clip) const;
  /// Files that `accept` once wrote, and that nothing now asks for.
  std::vector<std::filesystem::path> strays(bool wants_clip) const;

  /// An aspect whose file is missing is empty.
  Account read_account() const;
  /// The release that accepted them. Empty for one before 0.3, which did not say.
  std::optional<std::string> read_release() const;
  /// Empty if there is none.
  std::vector<float> read_clip() const;
  /// Writes the files that differ, and removes a clip that is no longer asked for. A file in the way that
  /// lacks the mark of a golden may be the user's own, so a copy is kept. Returns a line on each of those.
  std::vector<std::string> write(const CaseRun& run) const;

 private:
  std::filesystem::path file_for(Aspect aspect) const;
  std::filesystem::path release_file() const { return path_ / "release.txt"; }
  std::filesystem::path clip_file() const { return path_ / "listen.flac"; }

  std::filesystem::path path_;
  Assets assets_;
};

/// The folders with a case or any golden in them, by name. A folder that is itself a case gives only that.
std::vector<GoldenFolder> golden_folders(const std::filesystem::path& root, const Assets& assets);

}  // namespace crosstown::tools
