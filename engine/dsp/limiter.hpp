// A look-ahead peak limiter. It applies one smooth gain to both channels, and leaves quiet audio untouched.
#pragma once

#include <array>
#include <cstdint>

#include "core/time.hpp"
#include "dsp/bus.hpp"

namespace crosstown::dsp {

class Limiter {
 public:
  static constexpr int window = 128;
  static constexpr Frames latency{window - 1};
  /// -2 dBFS leaves a decibel for peaks between samples.
  static constexpr float ceiling = 0.79F;

  explicit Limiter(SampleRate rate);

  /// In place; the output is `latency` late. Real-time safe.
  void process(Stereo audio, int frames);

 private:
  /// Gains are fixed-point, so that their running sum is exact for ever.
  using Gain = std::int64_t;
  static constexpr Gain unity = Gain{1} << 32;

  float next_gain(float peak);

  std::array<float, window> left_{};
  std::array<float, window> right_{};
  std::array<Gain, window> recent_{};
  Gain recent_sum_ = unity * window;
  Gain lowest_now_ = unity;
  Gain lowest_before_ = unity;
  Gain gain_ = unity;
  Gain recovery_;
  int slot_ = 0;
};

}  // namespace crosstown::dsp
