// Times work that is shared between threads, as if each of them had a core to itself.
#pragma once

#include <span>
#include <vector>

#include "bench/cpu_clock.hpp"
#include "render/thread_pool.hpp"

namespace crosstown::bench {

/// When the last job ends, if each in turn goes to the thread that is free first.
double longest_share_seconds(std::span<const double> job_seconds, int threads);

class TimedPool final : public JobRunner, Jobs {
 public:
  explicit TimedPool(int threads) : threads_(threads), pool_(threads) {}

  /// The caller's own CPU time, and the longest share of the jobs that `work` runs here.
  template <class Work>
  double seconds_of(Work work) {
    correction_seconds_ = 0;
    const CpuStopwatch stopwatch;
    work();
    return stopwatch.elapsed_seconds() + correction_seconds_;
  }

  void run(Jobs& jobs, int count) override;

 private:
  void run_job(int index) override;

  int threads_;
  tools::ThreadPool pool_;
  Jobs* jobs_ = nullptr;
  std::vector<double> job_seconds_;
  double correction_seconds_ = 0;
};

}  // namespace crosstown::bench
