// The time that a thread has spent running, which leaves out the turns of other programs.
//
// To ask the system for it takes about as long as a small block does. So the clock goes by the wall, which is
// quick to read, and asks only when 20 µs have passed, as they have after any wait that matters.
#pragma once

#include <algorithm>
#include <chrono>

#include "core/platform/process.hpp"

namespace crosstown::bench {

class CpuClock {
 public:
  using Time = std::chrono::nanoseconds;

  /// `wall` gives a Time, and `cpu` an optional one. The time that `cpu` itself takes is left out.
  Time read(auto wall, auto cpu) {
    const Time now = wall();
    Time stretch = now - last_read_;
    last_read_ = now;
    if (now - asked_at_ >= between_questions) {
      const Time unchecked = now - asked_at_;
      const Time used = cpu().value_or(used_ + unchecked);
      stretch -= std::clamp(unchecked - (used - used_), Time{}, stretch);
      used_ = used;
      asked_at_ = last_read_ = wall();
    }
    return total_ += stretch;
  }

 private:
  static constexpr Time between_questions = std::chrono::microseconds(20);

  Time total_{};
  Time last_read_{};
  Time asked_at_{};
  Time used_{};
};

/// Read it on the thread that made it.
class CpuStopwatch {
 public:
  double elapsed_seconds() const { return std::chrono::duration<double>(now() - start_).count(); }

 private:
  static CpuClock::Time now() {
    thread_local CpuClock clock;
    return clock.read([] { return std::chrono::steady_clock::now().time_since_epoch(); },
                      platform::thread_cpu_time);
  }

  CpuClock::Time start_ = now();
};

}  // namespace crosstown::bench
