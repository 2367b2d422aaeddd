#ifndef _WIN32

#include "core/platform/file_claim.hpp"

#include <fcntl.h>
#include <unistd.h>
#ifdef __linux__
#include <linux/magic.h>
#include <sys/vfs.h>
#endif

#include <algorithm>
#include <array>
#include <cerrno>
#include <limits>

#include "core/platform/file_system.hpp"

namespace crosstown::platform {

namespace fs = std::filesystem;

namespace {

// A plain POSIX lock ends when its process closes any descriptor of the file.
#ifdef F_OFD_SETLK
constexpr int try_to_lock = F_OFD_SETLK;
constexpr int wait_to_lock = F_OFD_SETLKW;
#else
constexpr int try_to_lock = F_SETLK;
constexpr int wait_to_lock = F_SETLKW;
#endif

/// The lock lies past any data, since on an SMB share it forbids reading and writing too.
bool lock_last_byte(int file, int command, short kind) {
  struct flock lock {};
  lock.l_type = kind;
  lock.l_whence = SEEK_SET;
  lock.l_start = std::numeric_limits<off_t>::max() - 1;
  lock.l_len = 1;
  return fcntl(file, command, &lock) == 0;
}

}  // namespace

FileClaim::~FileClaim() {
  if (descriptor_ >= 0) close(descriptor_);
}

// Another run may remove the file before it is locked. A file system that has no locks goes without.
std::FILE* FileClaim::create(const fs::path& path) {
  while (std::FILE* const stream = open_output(path, Opening::only_if_new)) {
    lock_last_byte(fileno(stream), wait_to_lock, F_WRLCK);
    if (access(path.c_str(), F_OK) == 0 || errno != ENOENT) {
      if (is_on_a_local_disk(path)) descriptor_ = fcntl(fileno(stream), F_DUPFD_CLOEXEC, 0);
      return stream;
    }
    std::fclose(stream);
  }
  return nullptr;
}

void remove_if_unclaimed(const fs::path& path) {
  const int file = open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (file < 0) return;
  if (lock_last_byte(file, try_to_lock, F_RDLCK) || (errno != EAGAIN && errno != EACCES)) remove_file(path);
  close(file);
}

bool is_on_a_local_disk([[maybe_unused]] const fs::path& path) {
#ifdef __linux__
  constexpr unsigned zfs = 0x2fc12fc1;
  constexpr std::array<unsigned, 8> local{
      EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC,   BTRFS_SUPER_MAGIC,     zfs,
      F2FS_SUPER_MAGIC, MSDOS_SUPER_MAGIC, OVERLAYFS_SUPER_MAGIC, TMPFS_MAGIC};
  struct statfs disk {};
  return statfs(path.c_str(), &disk) == 0 &&
         std::ranges::count(local, static_cast<unsigned>(disk.f_type)) > 0;
#else
  return false;
#endif
}

}  // namespace crosstown::platform

#endif
