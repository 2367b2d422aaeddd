// What a benchmark measured, and how it compares with an earlier one.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/platform/process.hpp"
#include "core/time.hpp"
#include "synth/sampler.hpp"

namespace crosstown::bench {

inline constexpr SampleRate bench_rate;
inline constexpr double nanoseconds_per_frame = 1e9 / static_cast<double>(bench_rate.hertz);

/// Of an even number, the higher of the middle two.
double median_of(std::vector<double> times);

/// The time that it takes to make one frame, over several runs.
struct Cost {
  /// The median.
  double nanoseconds = 0;
  /// From the quickest run to the slowest, as a part of the median.
  double noise = 0;

  static Cost of(const std::vector<double>& runs);
  double core_share() const { return nanoseconds / nanoseconds_per_frame; }
};

struct BlockTimes {
  double median_microseconds = 0;
  double p99_microseconds = 0;
  double worst_microseconds = 0;

  static BlockTimes of(std::vector<double> seconds);
};

struct Load {
  int voices = 0;
  Cost cost;
  BlockTimes blocks;
};

/// A feature, effect, stage or layer.
struct CostItem {
  std::string kind;
  std::string name;
  /// For a feature, that of one voice.
  Cost cost;
};

/// The slowest block of a scene, and what each layer did in the second around it.
struct Moment {
  struct Layer {
    std::string name;
    /// Of the time that all the voices took.
    double share = 0;
    int peak_voices = 0;
  };

  Micros time;
  std::int64_t bar = 1;
  /// The costliest first.
  std::vector<Layer> layers;
};

struct Scene {
  std::string name;
  /// On the road.
  int mean_cars = 0;
  int peak_cars = 0;
  /// Notes that sound at once, as a golden case counts them.
  int peak_voices = 0;
  /// Each whole block in order, as its median over the runs.
  std::vector<double> block_seconds;
  Moment slowest;
};

struct Memory {
  synth::SampleMemory samples;
  /// Of this whole program so far, if the system tells it.
  std::optional<std::int64_t> peak_bytes = platform::peak_resident_bytes();
};

struct Machine {
  std::string cpu;
  std::string compiler;
  std::string simd;

  static Machine here();
  std::string text() const { return cpu + ", " + compiler + ", " + simd; }
};

struct Budget {
  double core_share = 0.1;
  /// How many times slower the device is than this machine.
  double slowdown = 1;
};

/// In nanoseconds a frame.
struct Fit {
  double fixed = 0;
  double per_voice = 0;

  static Fit of(std::span<const Load> loads);
  /// At most the limit on voices.
  int voices_within(Budget budget) const;
};

struct Method {
  int runs = 5;
  int threads = 1;
  Frames block{256};
  /// Whether the voice load has its bright tones.
  bool is_bright = false;

  double deadline_microseconds() const {
    return static_cast<double>(block.count) * nanoseconds_per_frame / 1000;
  }
  /// What a block may take on this machine.
  double allowed_microseconds(Budget budget) const {
    return deadline_microseconds() * budget.core_share / budget.slowdown;
  }
};

struct Results {
  Method method;
  Micros length;
  Machine machine = Machine::here();
  std::optional<Scene> scene;
  std::vector<Load> loads;
  std::vector<CostItem> parts;
  /// The instrument that the loads played, if not the tones.
  std::string sound;
  std::optional<Memory> memory;
};

/// Noise cannot be told from fewer.
inline constexpr int least_runs_to_compare = 3;

Results read_baseline(const std::filesystem::path& path);
/// A line for each load, feature, effect or stage that is slower than the noise of both can explain.
/// Throws an Error if the two did not time the same thing.
std::vector<std::string> slowdowns(const Results& before, const Results& now, const Warn& warn);

}  // namespace crosstown::bench
