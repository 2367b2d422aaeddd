#include "bench/cpu_clock.hpp"

#include "core/platform/process.hpp"

namespace crosstown::bench {

CpuClock::Time CpuStopwatch::now() {
  thread_local CpuClock clock;
  return clock.read([] { return std::chrono::steady_clock::now().time_since_epoch(); },
                    platform::thread_cpu_time);
}

}  // namespace crosstown::bench
