// Time, for reports of speed. Nothing that it measures may reach a render.
#pragma once

#include <chrono>
#include <ctime>

namespace crosstown::pipeline {

class Stopwatch {
 public:
  double elapsed_seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

  /// Of all the threads of the process.
  double cpu_seconds() const { return static_cast<double>(std::clock() - cpu_start_) / CLOCKS_PER_SEC; }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point start_ = Clock::now();
  std::clock_t cpu_start_ = std::clock();
};

}  // namespace crosstown::pipeline
