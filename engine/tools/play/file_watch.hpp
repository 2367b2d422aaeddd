// Notices when any file that a job has read is saved again. It looks at the files' stamps, since editors
// write in place, rename a copy over the file, or delete it first, and a folder may be on another machine.
#pragma once

#include <functional>

#include "core/assets.hpp"
#include "render/stopwatch.hpp"

namespace crosstown::tools {

class FileWatch {
 public:
  /// Runs `work`, and from then on watches what it has read. If it throws, the earlier files are watched too.
  void read(const std::function<void(const Assets&)>& work);
  const StampedFiles& files() const { return read_; }
  /// Whether a file has changed since it was read, and has then stayed as it is for a moment.
  bool has_news();

 private:
  StampedFiles read_;
  StampedFiles seen_;
  Stopwatch since_look_;
};

}  // namespace crosstown::tools
