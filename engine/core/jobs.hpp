// Work that threads may share.
#pragma once

namespace crosstown {

class Jobs {
 public:
  virtual ~Jobs() = default;
  virtual void run_job(int index) = 0;
};

/// Runs independent jobs in turn, on the calling thread. A thread pool can stand in for it.
class JobRunner {
 public:
  virtual ~JobRunner() = default;

  /// Returns when jobs 0 to `count` - 1 are all done.
  virtual void run(Jobs& jobs, int count) {
    for (int index = 0; index < count; ++index) jobs.run_job(index);
  }
};

}  // namespace crosstown
