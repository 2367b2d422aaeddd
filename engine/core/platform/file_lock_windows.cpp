#ifdef _WIN32

#include "core/platform/file_lock.hpp"

#include <utility>

#include "core/platform/file_system.hpp"
#include "core/platform/windows.hpp"

namespace crosstown::platform {

namespace {

// A marker that is on its way out is refused just as one in a forbidden folder is, so that is tried only
// briefly.
Handle wait_for_marker(const std::filesystem::path& marker) {
  constexpr int most_refusals = 50;
  constexpr DWORD pause_milliseconds = 10;
  for (int refusals = 0; refusals < most_refusals; Sleep(pause_milliseconds)) {
    Handle file = owned(CreateFileW(marker.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                                    FILE_FLAG_DELETE_ON_CLOSE, nullptr));
    if (succeeded(file != nullptr) || (errno != EBUSY && errno != EACCES)) return file;
    refusals = errno == EACCES ? refusals + 1 : 0;
  }
  return owned(nullptr);
}

}  // namespace

/// Windows cannot replace a file that is open, so what is held is a marker beside it.
struct FileLock::Opened {
  Handle marker;
};

FileLock::FileLock(std::filesystem::path path, Found found)
    : path_(std::move(path)), opened_(std::make_unique<Opened>(wait_for_marker(path_.native() + L".held"))) {
  if (!opened_->marker) return;
  std::FILE* const made = open_output(path_, Opening::only_if_new);
  is_ours_ = made != nullptr || found == Found::is_a_dead_runs;
  is_held_ = made != nullptr ? std::fclose(made) == 0 : errno == EEXIST;
}

FileLock::~FileLock() {
  std::error_code has_gone;
  if (is_ours_ && std::filesystem::file_size(path_, has_gone) == 0) remove_file(path_);
}

}  // namespace crosstown::platform

#endif
