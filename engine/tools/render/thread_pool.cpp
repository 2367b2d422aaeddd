#include "render/thread_pool.hpp"

#include <algorithm>

namespace crosstown::tools {

ThreadPool::ThreadPool(int threads) {
  for (int helper = 1; helper < threads; ++helper) helpers_.emplace_back([this] { help(); });
}

ThreadPool::~ThreadPool() {
  is_dismissed_ = true;
  announce();
}

void ThreadPool::run(Jobs& jobs, int count) {
  if (helpers_.empty()) return JobRunner::run(jobs, count);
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
void ThreadPool::help() {
  constexpr int looks_before_sleep = 500;
  for (unsigned seen = news_; !is_dismissed_; seen = news_) {
    if (do_task() || do_job()) continue;
    for (int look = 0; look < looks_before_sleep && news_ == seen; ++look) std::this_thread::yield();
    std::unique_lock lock(mutex_);
    has_news_.wait(lock, [&] { return news_ != seen; });
  }
}

// Waiting on the atomic itself would be shorter, but where there is no futex GCC 12's can miss its call.
void ThreadPool::announce() {
  {
    const std::scoped_lock lock(mutex_);
    ++news_;
  }
  has_news_.notify_all();
}

bool ThreadPool::do_job() {
  std::unique_lock lock(mutex_);
  if (next_job_ == count_) return false;
  const int index = next_job_++;
  lock.unlock();
  jobs_->run_job(index);
  --unfinished_jobs_;
  return true;
}

bool ThreadPool::do_task(const std::packaged_task<void()>* wanted) {
  std::unique_lock lock(mutex_);
  const auto found = wanted == nullptr ? tasks_.begin() : std::ranges::find(tasks_, wanted);
  if (found == tasks_.end()) return false;
  std::packaged_task<void()> task = std::move(**found);
  tasks_.erase(found);
  lock.unlock();
  task();
  return true;
}

void BackgroundTask::hand_over(std::packaged_task<void()> task) {
  task_ = std::move(task);
  done_ = task_.get_future();
  {
    const std::scoped_lock lock(pool_.mutex_);
    pool_.tasks_.push_back(&task_);
  }
  pool_.announce();
}

void BackgroundTask::wait() {
  if (done_.valid() && !pool_.do_task(&task_)) done_.wait();
}

void BackgroundTask::finish() {
  wait();
  if (done_.valid()) done_.get();
}

}  // namespace crosstown::tools
