// A file that appears under its name only when it is whole. Until then it is a hidden file in the same
// folder, so a failed run leaves any earlier file as it was.
#pragma once

#include <cstdio>
#include <filesystem>
#include <span>

#include "core/byte_sink.hpp"

namespace crosstown::pipeline {

/// The name that stands for standard input or output.
inline constexpr std::string_view standard_stream = "-";

class OutputFile final : public ByteSink {
 public:
  /// Throws at once if the file cannot be written, before any work is spent on it.
  explicit OutputFile(std::filesystem::path name);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile() override;

  void write(std::string_view bytes) override;
  const std::filesystem::path& name() const { return name_; }
  /// For writers that seek.
  std::FILE* stream() const { return stream_; }
  /// Throws an Error with the reason in `errno`.
  [[noreturn]] void fail_to_write() const;

  /// Names none of the files unless all of them are safely written.
  static void commit(std::span<OutputFile* const> files);

  /// Removes every unfinished file, and blocks any thread that would make or commit another.
  /// For a process that is about to exit; any thread may call it.
  static void abandon_all();

 private:
  void open_partial();

  std::filesystem::path name_;
  /// Where the name leads, past any links.
  std::filesystem::path target_;
  /// Empty for a device or pipe, which is written directly.
  std::filesystem::path partial_;
  std::FILE* stream_ = nullptr;
};

}  // namespace crosstown::pipeline
