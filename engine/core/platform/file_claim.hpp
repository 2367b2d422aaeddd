// Shows other runs that a new file is in use. The system ends the claim when its process dies.
#pragma once

#include <cstdio>
#include <filesystem>

namespace crosstown::platform {

class FileClaim {
 public:
  FileClaim() = default;
  FileClaim(const FileClaim&) = delete;
  FileClaim& operator=(const FileClaim&) = delete;
  ~FileClaim();

  /// Makes the file, and gives a binary stream for the caller to close, or null with the reason in `errno`.
  /// On Windows and on a shared disk the claim ends with the stream, since an open file may not be renamed.
  std::FILE* create(const std::filesystem::path& path);

 private:
  int descriptor_ = -1;
};

void remove_if_unclaimed(const std::filesystem::path& path);

/// Anywhere else, the claims of other hosts may not show.
bool is_on_a_local_disk(const std::filesystem::path& path);

}  // namespace crosstown::platform
