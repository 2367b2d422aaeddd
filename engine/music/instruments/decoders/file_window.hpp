// A stretch of a file, which a decoder takes for a whole one.
#pragma once

#include <cstdint>
#include <istream>
#include <string>
#include <string_view>

namespace crosstown::instruments {

class FileWindow {
 public:
  /// Of the whole file.
  explicit FileWindow(std::istream& file);
  /// Of as much of this stretch as there is.
  FileWindow part(std::int64_t start, std::int64_t size) const;

  std::int64_t size() const { return size_; }
  /// Short only at the end, and good until the next call. A read that fails is an Error.
  std::string_view bytes_at(std::int64_t start, std::int64_t most);
  bool has_at(std::int64_t start, std::string_view text) { return bytes_at(start, std::ssize(text)) == text; }

 private:
  FileWindow(std::istream& file, std::int64_t start, std::int64_t size)
      : file_(&file), start_(start), size_(size) {}

  std::istream* file_;
  std::int64_t start_ = 0;
  std::int64_t size_ = 0;
  std::string buffer_;
  std::int64_t buffer_start_ = 0;
};

/// A window as a C library reads it. Nothing may be thrown through one, so a fault waits for its return.
struct FileCursor {
  FileWindow window;
  std::int64_t position = 0;
  std::string fault;

  /// Returns how many bytes it has read.
  std::size_t read(void* bytes, std::size_t most);
  void throw_any_fault();
};

}  // namespace crosstown::instruments
