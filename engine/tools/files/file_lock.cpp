#include "files/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <utility>

namespace crosstown::tools {

// The run before may replace or remove the file while this one waits, which leaves a lock on nothing.
FileLock::FileLock(std::filesystem::path path) : path_(std::move(path)) {
  do {
    if (descriptor_ >= 0) close(descriptor_);
    is_new_ = access(path_.c_str(), F_OK) != 0;
    descriptor_ = open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    is_held_ = descriptor_ >= 0 && flock(descriptor_, LOCK_EX) == 0;
  } while (is_held_ && !is_current());
}

FileLock::~FileLock() {
  if (descriptor_ < 0) return;
  if (is_new_ && is_current() && lseek(descriptor_, 0, SEEK_END) == 0) unlink(path_.c_str());
  close(descriptor_);
}

bool FileLock::is_current() const {
  struct stat opened {};
  struct stat named {};
  return fstat(descriptor_, &opened) == 0 && stat(path_.c_str(), &named) == 0 &&
         opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

}  // namespace crosstown::tools
