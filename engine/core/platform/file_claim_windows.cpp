#ifdef _WIN32

#include "core/platform/file_claim.hpp"

#include <string>

#include "core/platform/file_system.hpp"
#include "core/platform/windows.hpp"

namespace crosstown::platform {

namespace fs = std::filesystem;

FileClaim::~FileClaim() = default;

// To have the file open is to claim it, since no one else can then open it unshared.
std::FILE* FileClaim::create(const fs::path& path) { return open_output(path, Opening::only_if_new); }

void remove_if_unclaimed(const fs::path& path) {
  owned(CreateFileW(path.c_str(), GENERIC_READ | DELETE, 0, nullptr, OPEN_EXISTING, FILE_FLAG_DELETE_ON_CLOSE,
                    nullptr));
}

bool is_on_a_local_disk(const fs::path& path) {
  std::wstring volume(path.native().size() + 2, L'\0');
  if (GetVolumePathNameW(path.c_str(), volume.data(), static_cast<DWORD>(volume.size())) == 0) return false;
  const UINT kind = GetDriveTypeW(volume.c_str());
  return kind == DRIVE_FIXED || kind == DRIVE_REMOVABLE;
}

}  // namespace crosstown::platform

#endif
