// Makes other runs wait for a file. On Windows they must reach it by the same name in the same folder;
// elsewhere any name or link will do.
#pragma once

#include <filesystem>
#include <memory>

namespace crosstown::platform {

class FileLock {
 public:
  /// Whose an empty file is that was there already. A dead run's is removed as a new one is.
  enum class Found { is_the_users, is_a_dead_runs };

  /// Waits its turn. A file that does not exist is made, and removed again if it stays empty.
  explicit FileLock(std::filesystem::path path, Found found = Found::is_the_users);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

  /// False, with the reason in `errno`, if the file cannot be opened or its file system has no locks.
  bool is_held() const { return is_held_; }

 private:
  struct Opened;

  std::filesystem::path path_;
  std::unique_ptr<Opened> opened_;
  bool is_ours_ = false;
  bool is_held_ = false;
};

}  // namespace crosstown::platform
