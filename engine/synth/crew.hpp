// Runs independent jobs. This one runs them in turn on the calling thread; the pipeline has one with threads.
#pragma once

namespace crosstown::synth {

class Jobs {
 public:
  virtual ~Jobs() = default;
  virtual void run_job(int index) = 0;
};

class Crew {
 public:
  virtual ~Crew() = default;

  /// Returns when jobs 0 to `count` - 1 are all done.
  virtual void run(Jobs& jobs, int count) {
    for (int index = 0; index < count; ++index) jobs.run_job(index);
  }
};

}  // namespace crosstown::synth
