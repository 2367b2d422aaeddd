// What the Windows files of this folder share.
#pragma once

#ifdef _WIN32

#include <windows.h>

#include <cerrno>
#include <memory>

namespace crosstown::platform {

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

inline Handle owned(HANDLE handle) {
  return {handle == INVALID_HANDLE_VALUE ? nullptr : handle, CloseHandle};
}

inline int last_fault() {
  switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND: return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT: return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: return EBUSY;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_INVALID_NAME: return EINVAL;
    default: return EIO;
  }
}

/// Passes on the result of a Windows call, and puts the reason for a failure in `errno`.
inline bool succeeded(bool result) {
  if (!result) errno = last_fault();
  return result;
}

}  // namespace crosstown::platform

#endif
