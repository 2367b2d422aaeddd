#include "pipeline/thread_crew.hpp"

#include <algorithm>

namespace crosstown::pipeline {

ThreadCrew::ThreadCrew(int threads) {
  for (int helper = 1; helper < threads; ++helper) helpers_.emplace_back([this] { help(); });
}

ThreadCrew::~ThreadCrew() {
  is_dismissed_ = true;
  announce();
}

void ThreadCrew::run(synth::Jobs& jobs, int count) {
  if (helpers_.empty()) return Crew::run(jobs, count);
  unfinished_jobs_ = count;
  {
    const std::scoped_lock lock(mutex_);
    jobs_ = &jobs;
    count_ = count;
    next_job_ = 0;
  }
  announce();
  while (unfinished_jobs_ > 0) {
    if (!do_job()) std::this_thread::yield();
  }
}

// The next block's jobs usually come sooner than a sleeping thread could wake.
void ThreadCrew::help() {
  constexpr int looks_before_sleep = 500;
  for (unsigned seen = news_; !is_dismissed_; seen = news_) {
    if (do_errand() || do_job()) continue;
    for (int look = 0; look < looks_before_sleep && news_ == seen; ++look) std::this_thread::yield();
    news_.wait(seen);
  }
}

void ThreadCrew::announce() {
  ++news_;
  news_.notify_all();
}

bool ThreadCrew::do_job() {
  std::unique_lock lock(mutex_);
  if (next_job_ == count_) return false;
  const int index = next_job_++;
  lock.unlock();
  jobs_->run_job(index);
  --unfinished_jobs_;
  return true;
}

bool ThreadCrew::do_errand(const std::packaged_task<void()>* wanted) {
  std::unique_lock lock(mutex_);
  const auto found = wanted == nullptr ? errands_.begin() : std::ranges::find(errands_, wanted);
  if (found == errands_.end()) return false;
  std::packaged_task<void()> task = std::move(**found);
  errands_.erase(found);
  lock.unlock();
  task();
  return true;
}

void Errand::hand_over(std::packaged_task<void()> task) {
  task_ = std::move(task);
  done_ = task_.get_future();
  {
    const std::scoped_lock lock(crew_.mutex_);
    crew_.errands_.push_back(&task_);
  }
  crew_.announce();
}

void Errand::wait() {
  if (done_.valid() && !crew_.do_errand(&task_)) done_.wait();
}

void Errand::finish() {
  wait();
  if (done_.valid()) done_.get();
}

}  // namespace crosstown::pipeline
