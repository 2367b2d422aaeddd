// A look-ahead limiter of true peaks. It is one smooth gain, which also carries the fades of the whole mix,
// and which its stems take alike. Quiet audio gets a gain of exactly 1.
#pragma once

#include <array>
#include <cstdint>

#include "effects/effect.hpp"

namespace crosstown::effects {

class Limiter final : public Effect {
 public:
  /// A pause goes to its value, stays there, and comes back, each in the time of the glide.
  enum Knobs { level, pause };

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

  /// With a `leader`, it takes the gains that that has just worked out.
  explicit Limiter(SampleRate rate, const Limiter* leader = nullptr);

  void set(std::size_t knob, double value, Frames glide) override;
  /// The audio comes out `latency` late.
  void process(Stereo audio, int frames) override;
  void skip(int frames) override;
  bool has_tail() const override { return true; }
  double take_reduction() override;

  /// Of the last frames that came out.
  const std::vector<float>& gains() const { return leader_ != nullptr ? leader_->gains_ : gains_; }

 private:
  /// Gains are fixed-point, so that their running sum is exact for ever.
  using Gain = std::int64_t;
  static constexpr Gain unity = Gain{1} << 32;

  /// Takes one period, which has the `latency` frames before it in memory too.
  void work_out_gains(Stereo audio, float* gains);
  float next_gain(float peak);

  const Limiter* leader_;
  dsp::StereoBuffer waiting_{latency.count + max_frames};
  std::vector<float> gains_ = std::vector<float>(max_frames);
  dsp::LinearSlide level_{1};
  dsp::LinearSlide presence_{1};
  float fade_ = 1;
  /// Periods until a pause begins to lift, and how long that takes.
  std::int64_t lifts_in_ = 0;
  Frames lift_;
  Interpolators interpolators_{};
  std::array<Gain, window> recent_{};
  Gain recent_sum_ = unity * window;
  Gain lowest_now_ = unity;
  Gain lowest_before_ = unity;
  Gain gain_ = unity;
  Gain least_gain_ = unity;
  Gain recovery_;
  int slot_ = 0;
};

}  // namespace crosstown::effects
