#include "pipeline/thread_crew.hpp"

namespace crosstown::pipeline {

ThreadCrew::ThreadCrew(int threads) : meeting_(threads) {
  for (int helper = 1; helper < threads; ++helper) helpers_.emplace_back([this] { help(); });
}

ThreadCrew::~ThreadCrew() {
  jobs_ = nullptr;
  meeting_.arrive_and_wait();
}

void ThreadCrew::run(synth::Jobs& jobs, int count) {
  if (helpers_.empty()) return Crew::run(jobs, count);
  jobs_ = &jobs;
  count_ = count;
  next_job_ = 0;
  meeting_.arrive_and_wait();
  take_jobs();
}

void ThreadCrew::help() {
  for (meeting_.arrive_and_wait(); jobs_ != nullptr; meeting_.arrive_and_wait()) take_jobs();
}

void ThreadCrew::take_jobs() {
  for (int index = next_job_++; index < count_; index = next_job_++) jobs_->run_job(index);
  meeting_.arrive_and_wait();
}

}  // namespace crosstown::pipeline
