#include "play/file_watch.hpp"
#include "core/error.hpp"

#include <utility>

namespace crosstown::tools {

namespace {

StampedFiles stamped_now(StampedFiles files) {
  for (auto& [path, stamp] : files) stamp = stamp_of(path);
  return files;
}

}  // namespace

void FileWatch::read(const std::function<void()>& work) {
  StampedFiles earlier = stamped_now(std::exchange(read_, {}));
  try {
    note_inputs(read_, work);
  } catch (const Error&) {
    read_.merge(earlier);
    throw;
  }
}

bool FileWatch::has_news() {
  constexpr double seconds_between_looks = 0.08;
  if (since_look_.elapsed_seconds() < seconds_between_looks) return false;
  since_look_ = {};
  const StampedFiles before = std::exchange(seen_, stamped_now(read_));
  return seen_ != read_ && seen_ == before;
}

}  // namespace crosstown::tools
