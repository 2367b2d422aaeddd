// A file that appears under its name only when it is whole. Until then it is a hidden draft in the same
// folder, so a failed run leaves any earlier file as it was. Every output is opened here, and is refused if
// it would take the place of an input or of another output.
#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <span>

#include "core/bytes.hpp"

namespace crosstown::tools {

/// The name that stands for standard input or output.
inline constexpr std::string_view standard_stream = "-";

/// What the other hard links to an earlier file show afterwards. Keeping them apart spares a backup.
enum class HardLinks { keep_the_old_file, get_the_new_file };

class OutputFile final : public ByteSink {
 public:
  /// Throws at once if the file cannot be written, before any work is spent on it.
  explicit OutputFile(std::filesystem::path name, HardLinks links = HardLinks::keep_the_old_file);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile() override;

  void write(std::string_view bytes) override;
  const std::filesystem::path& name() const { return name_; }
  /// Where the name leads, past any links.
  const std::filesystem::path& target() const { return target_; }
  /// The file that holds all that has been written so far. Empty for a device or pipe.
  const std::filesystem::path& draft() const;
  /// For a library that opens the file by name, which on Windows it may do only while no one else has it
  /// open.
  void lend_draft(const std::function<void(const std::filesystem::path&)>& writer);
  /// For writers that seek.
  std::FILE* stream() const { return stream_; }
  /// Throws an Error with the reason in `errno`.
  [[noreturn]] void fail_to_write() const;

  /// Names none of the files unless all of them are safely written. Two runs never mix their files.
  static void commit(std::span<OutputFile* const> files);
  void commit();
  /// Removes every draft, and blocks any thread that would make or commit another.
  /// For a process that is about to exit; any thread may call it.
  static void abandon_all();

 private:
  void refuse_an_input() const;
  void open_draft();
  bool take_name() const;

  std::filesystem::path name_;
  HardLinks links_;
  std::filesystem::path target_;
  std::filesystem::path draft_;
  std::FILE* stream_ = nullptr;
};

/// Throws an Error if it is not there and cannot be made.
void make_folder(const std::filesystem::path& folder);

}  // namespace crosstown::tools
