#include "bench/timed_pool.hpp"

#include <algorithm>

namespace crosstown::bench {

double longest_share_seconds(std::span<const double> job_seconds, int threads) {
  std::vector<double> shares(threads);
  for (const double job : job_seconds) *std::ranges::min_element(shares) += job;
  return std::ranges::max(shares);
}

// The caller spins while it waits for a helper, and does the jobs of one that gets no turn. So its own time
// here tells how busy the machine is, and is replaced.
void TimedPool::run(Jobs& jobs, int count) {
  if (!pool_.has_helpers()) return pool_.run(jobs, count);
  const CpuStopwatch stopwatch;
  jobs_ = &jobs;
  job_seconds_.resize(count);
  pool_.run(*this, count);
  const double shared_seconds = longest_share_seconds(job_seconds_, threads_);
  correction_seconds_ += shared_seconds - stopwatch.elapsed_seconds();
}

void TimedPool::run_job(int index) {
  const CpuStopwatch stopwatch;
  jobs_->run_job(index);
  job_seconds_[index] = stopwatch.elapsed_seconds();
}

}  // namespace crosstown::bench
