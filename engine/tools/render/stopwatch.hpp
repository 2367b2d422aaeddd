// Time, for reports of speed. Nothing that it measures may reach a render.
#pragma once

#include <chrono>

namespace crosstown::tools {

class Stopwatch {
 public:
  double elapsed_seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point start_ = Clock::now();
};

}  // namespace crosstown::tools
