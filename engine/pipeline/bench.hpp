// Times the synth and mixer that `render` uses, on the voice load.
#pragma once

#include <optional>

#include "pipeline/studio.hpp"

namespace crosstown::pipeline {

struct BenchRequest {
  int voices = 128;
  Micros duration = seconds(5);
  int runs = 3;
  AudioOptions audio;
  /// Receives the first run's audio. Writing it is not timed.
  std::optional<std::filesystem::path> output;
};

/// By the wall clock, from the median run.
struct BenchResult {
  int voices = 0;
  double nanoseconds_per_voice_frame = 0;
  double times_real_time = 0;
};

BenchResult bench(const BenchRequest& request);

}  // namespace crosstown::pipeline
