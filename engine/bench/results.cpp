#include "bench/results.hpp"

#include <fmt/format.h>
#include <sys/utsname.h>

#include <algorithm>
#include <fstream>

#include "core/limits.hpp"
#include "core/numbers.hpp"
#include "dsp/simd.hpp"

namespace crosstown::bench {

namespace {

std::string cpu_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) return std::string(trimmed(line.substr(line.find(':') + 1)));
  }
  utsname system{};
  uname(&system);
  return system.machine;
}

}  // namespace

Cost Cost::of(std::vector<double> runs) {
  std::ranges::sort(runs);
  const double median = runs[runs.size() / 2];
  return {median, median > 0 ? (runs.back() - runs.front()) / median : 0};
}

BlockTimes BlockTimes::of(std::vector<double> seconds) {
  std::ranges::sort(seconds);
  return {1e6 * seconds[seconds.size() / 2], 1e6 * seconds[seconds.size() * 99 / 100], 1e6 * seconds.back()};
}

Machine Machine::here() {
#ifdef __clang__
  const std::string compiler = fmt::format("clang++ {}.{}", __clang_major__, __clang_minor__);
#else
  const std::string compiler = fmt::format("g++ {}.{}", __GNUC__, __GNUC_MINOR__);
#endif
  return {cpu_name(), compiler, dsp::simd_targets().front()};
}

// Least squares on the relative error, or the largest load would decide the fixed cost too.
Fit Fit::of(std::span<const Load> loads) {
  const auto mean = [&](auto value) {
    double sum = 0;
    double weights = 0;
    for (const Load& load : loads) {
      const double weight = 1 / (load.cost.nanoseconds * load.cost.nanoseconds);
      sum += weight * value(static_cast<double>(load.voices), load.cost.nanoseconds);
      weights += weight;
    }
    return sum / weights;
  };
  const double voices = mean([](double x, double /*y*/) { return x; });
  const double cost = mean([](double /*x*/, double y) { return y; });
  const double spread = mean([&](double x, double /*y*/) { return (x - voices) * (x - voices); });
  const double slope =
      spread < 1e-9 ? 0 : mean([&](double x, double y) { return (x - voices) * (y - cost); }) / spread;
  const bool is_sound = slope > 0 && cost >= slope * voices;
  return is_sound ? Fit{cost - slope * voices, slope} : Fit{0, cost / voices};
}

int Fit::voices_within(Budget budget) const {
  const double spare = budget.core_share * nanoseconds_per_frame / budget.slowdown - fixed;
  return static_cast<int>(std::clamp<double>(spare / per_voice, 0, limits::voices));
}

}  // namespace crosstown::bench
