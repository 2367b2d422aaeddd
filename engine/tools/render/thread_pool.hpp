// Shares the synth's jobs between threads, and gives them tasks to run on the side.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

#include "synth/synth.hpp"

namespace crosstown::tools {

class ThreadPool final : public JobRunner {
 public:
  /// The thread that calls `run` counts as one.
  explicit ThreadPool(int threads);
  ~ThreadPool() override;

  bool has_helpers() const { return !helpers_.empty(); }
  void run(Jobs& jobs, int count) override;

 private:
  friend class BackgroundTask;

  void help();
  void announce();
  /// Each returns false if there was none to take.
  bool do_job();
  bool do_task(const std::packaged_task<void()>* wanted = nullptr);

  std::mutex mutex_;
  Jobs* jobs_ = nullptr;
  int count_ = 0;
  int next_job_ = 0;
  std::deque<std::packaged_task<void()>*> tasks_;
  std::atomic<int> unfinished_jobs_ = 0;
  /// Goes up whenever there is something new to do.
  std::atomic<unsigned> news_ = 0;
  std::condition_variable has_news_;
  std::atomic<bool> is_dismissed_ = false;
  std::vector<std::jthread> helpers_;
};

/// One piece of work at a time, done by a helper while the caller goes on. Declare it after what it uses.
class BackgroundTask {
 public:
  explicit BackgroundTask(ThreadPool& pool) : pool_(pool) {}
  ~BackgroundTask() { wait(); }

  /// Finishes the one before. With no helpers, the work is done at once.
  template <class Work>
  void start(Work work) {
    finish();
    if (pool_.has_helpers()) hand_over(std::packaged_task<void()>(std::move(work)));
    else work();
  }
  /// Does the work itself if no helper has begun it, and throws what the work threw.
  void finish();

 private:
  void hand_over(std::packaged_task<void()> task);
  void wait();

  ThreadPool& pool_;
  std::packaged_task<void()> task_;
  std::future<void> done_;
};

}  // namespace crosstown::tools
