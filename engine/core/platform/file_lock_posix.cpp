#ifndef _WIN32

#include "core/platform/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <utility>

namespace crosstown::platform {

struct FileLock::Opened {
  /// Whether the name still leads to the file that is open.
  bool is_at(const std::filesystem::path& path) const {
    struct stat opened {};
    struct stat named {};
    return fstat(descriptor, &opened) == 0 && stat(path.c_str(), &named) == 0 &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
  }

  int descriptor = -1;
};

// The run before may replace or remove the file while this one waits, which leaves a lock on nothing.
FileLock::FileLock(std::filesystem::path path, Found found)
    : path_(std::move(path)), opened_(std::make_unique<Opened>()) {
  int& descriptor = opened_->descriptor;
  do {
    if (descriptor >= 0) close(descriptor);
    is_ours_ = found == Found::is_a_dead_runs || access(path_.c_str(), F_OK) != 0;
    descriptor = open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    is_held_ = descriptor >= 0 && flock(descriptor, LOCK_EX) == 0;
  } while (is_held_ && !opened_->is_at(path_));
}

FileLock::~FileLock() {
  const int descriptor = opened_->descriptor;
  if (descriptor < 0) return;
  if (is_ours_ && opened_->is_at(path_) && lseek(descriptor, 0, SEEK_END) == 0) unlink(path_.c_str());
  close(descriptor);
}

}  // namespace crosstown::platform

#endif
