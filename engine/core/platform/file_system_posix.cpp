#ifndef _WIN32

#include "core/platform/file_system.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace crosstown::platform {

namespace fs = std::filesystem;

namespace {

/// Gives the fault, or 0.
int claim_room(int file, off_t size) {
#ifdef __APPLE__
  fstore_t room{F_ALLOCATEALL, F_PEOFPOSMODE, 0, size};
  return fcntl(file, F_PREALLOCATE, &room) == 0 ? 0 : errno;
#else
  return posix_fallocate(file, 0, size);
#endif
}

}  // namespace

std::optional<FileIdentity> identity_of(const fs::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return FileIdentity{status.st_dev, status.st_ino};
}

bool has_other_hard_links(const fs::path& path) { return fs::exists(path) && fs::hard_link_count(path) > 1; }
bool may_write(const fs::path& path) { return access(path.c_str(), W_OK) == 0; }
bool means_no_room(int fault) { return fault == ENOSPC || fault == EDQUOT || fault == EFBIG; }

std::ifstream open_input(const fs::path& path) { return std::ifstream(path, std::ios::binary); }
int open_descriptor(const fs::path& path) { return open(path.c_str(), O_RDONLY | O_CLOEXEC); }

std::FILE* open_output(const fs::path& path, Opening opening) {
  if (opening == Opening::only_if_new) return std::fopen(path.c_str(), "wbx");
  return std::fopen(path.c_str(), opening == Opening::at_the_end ? "ab" : "wb");
}

std::FILE* open_standard_output() { return fdopen(dup(STDOUT_FILENO), "wb"); }

std::FILE* open_temporary() { return std::tmpfile(); }

// It has no name, but Linux still lets it be opened anew.
std::string path_of_temporary(std::FILE* file) { return "/proc/self/fd/" + std::to_string(fileno(file)); }

bool replace_file(const fs::path& from, const fs::path& to) {
  return std::rename(from.c_str(), to.c_str()) == 0;
}

bool overwrite_file(const fs::path& path, std::string_view bytes) {
  const auto earlier_size = static_cast<off_t>(fs::file_size(path));
  const int file = open(path.c_str(), O_RDWR | O_CLOEXEC);
  if (file < 0) return false;
  const int fault = claim_room(file, std::ssize(bytes));
  const bool is_copied = fault == 0 && ::write(file, bytes.data(), bytes.size()) == std::ssize(bytes);
  const bool is_cut = ftruncate(file, is_copied ? std::ssize(bytes) : earlier_size) == 0;
  const bool is_closed = close(file) == 0;
  if (fault != 0) errno = fault;
  return is_copied && is_cut && is_closed;
}

bool remove_file(const fs::path& path) { return unlink(path.c_str()) == 0; }

}  // namespace crosstown::platform

#endif
