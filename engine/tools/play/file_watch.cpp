#include "play/file_watch.hpp"

#include <utility>

#include "core/error.hpp"
#include "files/inputs.hpp"

namespace crosstown::tools {

namespace {

StampedFiles stamped_now(StampedFiles files) {
  for (auto& [path, stamp] : files) stamp = Assets().stamp_of(path);
  return files;
}

}  // namespace

void FileWatch::read(const std::function<void(const Assets&)>& work) {
  StampedFiles earlier = stamped_now(read_);
  const Assets assets = inputs().with_new_record();
  try {
    work(assets);
  } catch (const Error&) {
    (read_ = assets.recorded()).merge(earlier);
    throw;
  }
  read_ = assets.recorded();
}

bool FileWatch::has_news() {
  constexpr double seconds_between_looks = 0.08;
  if (since_look_.elapsed_seconds() < seconds_between_looks) return false;
  since_look_ = {};
  const StampedFiles before = std::exchange(seen_, stamped_now(read_));
  return seen_ != read_ && seen_ == before;
}

}  // namespace crosstown::tools
