// Makes other runs wait for a file, by whatever name or link they reach it.
#pragma once

#include <filesystem>

namespace crosstown::tools {

class FileLock {
 public:
  /// Waits its turn. A file that does not exist is made, and removed again if it stays empty.
  explicit FileLock(std::filesystem::path path);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

  /// False, with the reason in `errno`, if the file cannot be opened or its file system has no locks.
  bool is_held() const { return is_held_; }

 private:
  /// Whether the name still leads to the file that is open.
  bool is_current() const;

  std::filesystem::path path_;
  int descriptor_ = -1;
  bool is_new_ = false;
  bool is_held_ = false;
};

}  // namespace crosstown::tools
