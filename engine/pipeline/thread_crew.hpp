// Shares the synth's jobs between threads.
#pragma once

#include <atomic>
#include <barrier>
#include <thread>
#include <vector>

#include "synth/crew.hpp"

namespace crosstown::pipeline {

class ThreadCrew final : public synth::Crew {
 public:
  /// The thread that calls `run` counts as one.
  explicit ThreadCrew(int threads);
  ~ThreadCrew() override;

  void run(synth::Jobs& jobs, int count) override;

 private:
  void help();
  void take_jobs();

  /// Passed twice a run: when the jobs are set out, and when they are done.
  std::barrier<> meeting_;
  /// Null tells the helpers to go home.
  synth::Jobs* jobs_ = nullptr;
  int count_ = 0;
  std::atomic<int> next_job_ = 0;
  std::vector<std::jthread> helpers_;
};

}  // namespace crosstown::pipeline
