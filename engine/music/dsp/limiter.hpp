// A look-ahead limiter of true peaks. It only works out a smooth gain, which is then applied alike to the mix
// and its stems. Quiet audio gets a gain of exactly 1.
#pragma once

#include <array>
#include <cstdint>

#include "core/time.hpp"
#include "dsp/bus.hpp"

namespace crosstown::dsp {

class Limiter {
 public:
  static constexpr int window = 128;
  /// How far to either side the peaks between samples are reckoned from.
  static constexpr int reach = 12;
  static constexpr Frames latency{window - 1 + reach};
  /// -1.6 dBTP leaves room for meters that reckon differently.
  static constexpr float ceiling = 0.83F;

  /// Under 18 kHz, a wave cannot reach the ceiling between two samples this small.
  static constexpr float harmless = 0.38F * ceiling;
  /// For a quarter, a half and three quarters of the way between samples.
  using Interpolators = std::array<std::array<float, 2 * reach>, 3>;

  explicit Limiter(SampleRate rate);

  /// Takes one control period, which must have the `latency` frames before it in memory too, and writes the
  /// gains for the audio that is `latency` earlier. Real-time safe.
  void process(Stereo audio, float* gains);

 private:
  /// Gains are fixed-point, so that their running sum is exact for ever.
  using Gain = std::int64_t;
  static constexpr Gain unity = Gain{1} << 32;

  /// For each frame of a period, the peak of the wave from there to the next frame.
  void find_true_peaks(Stereo audio, float* peaks) const;
  float next_gain(float peak);

  Interpolators interpolators_{};
  std::array<Gain, window> recent_{};
  Gain recent_sum_ = unity * window;
  Gain lowest_now_ = unity;
  Gain lowest_before_ = unity;
  Gain gain_ = unity;
  Gain recovery_;
  int slot_ = 0;
};

}  // namespace crosstown::dsp
