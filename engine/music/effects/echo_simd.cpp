// An echo that bounces from left to right, a little duller each time.
#include "effects/delay_line.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/echo_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "effects/feedback-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace crosstown::effects::HWY_NAMESPACE {

void echo_on_target(DelayLine::Taps left, DelayLine::Taps right, float feedback, float gain, float slope,
                    Stereo audio) {
  const Floats floats;
  for (int i = 0; i < period_frames; i += static_cast<int>(hn::Lanes(floats))) {
    const Vector level =
        hn::Add(hn::Set(floats, gain), times(hn::LoadU(floats, dsp::multiples_of<1>.data() + i), slope));
    const Vector from_left = damped(left.read + i);
    const Vector from_right = damped(right.read + i);
    feed(left.write + i, hn::Add(hn::Mul(middle_of(audio + i), level), times(from_right, feedback)));
    feed(right.write + i, times(from_left, feedback));
    hn::StoreU(hn::Add(from_left, times(from_right, 0.3F)), floats, audio.left + i);
    hn::StoreU(hn::Add(from_right, times(from_left, 0.3F)), floats, audio.right + i);
  }
}

}  // namespace crosstown::effects::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crosstown::effects {

HWY_EXPORT(echo_on_target);

namespace {

class Echo final : public Effect {
 public:
  explicit Echo(SampleRate rate) : longest_(rate.frames(seconds(4))), left_(longest_), right_(longest_) {}

  void set(std::size_t knob, double value, Frames glide) override {
    if (knob < 2) return glide_to(knob == 0 ? level_ : feedback_, value, glide);
    // A delay past the longest is halved, which keeps it on the grid.
    wanted_ = {std::max<std::int64_t>(nearest_whole(value), period_frames + 1)};
    while (wanted_ > longest_) wanted_ = wanted_ / 2;
    if (!has_begun_) delay_ = wanted_;
  }

  void process(Stereo audio, int frames) override {
    has_begun_ = true;
    for (int at = 0; at < frames; at += period_frames) {
      if (periods_crossed_ == crossing_periods && wanted_ != delay_) {
        from_ = std::exchange(delay_, wanted_);
        periods_crossed_ = 0;
      }
      const float level = heard_level_;
      skip(period_frames);
      Crossed left;
      Crossed right;
      HWY_DYNAMIC_DISPATCH(echo_on_target)
      (advance(left_, left), advance(right_, right), feedback_.value(), level,
       (heard_level_ - level) / period_frames, audio + at);
      periods_crossed_ = std::min(periods_crossed_ + 1, crossing_periods);
    }
  }

  void skip(int frames) override {
    level_.advance(frames / period_frames);
    feedback_.advance(frames / period_frames);
    heard_level_ = level_.value();
  }

  bool has_tail() const override { return has_begun_; }

 private:
  static constexpr int crossing_periods = 32;
  using Crossed = std::array<float, period_frames + 2>;

  /// It crosses over to a new delay, so that no pitch bends.
  DelayLine::Taps advance(DelayLine& line, Crossed& crossed) const {
    float* const write = line.advance().write;
    const float* const now = line.read(delay_);
    if (periods_crossed_ == crossing_periods) return {now, write};
    const float* const before = line.read(from_);
    for (int i = -1; i <= period_frames; ++i) {
      const float share =
          static_cast<float>(periods_crossed_ * period_frames + i) / (crossing_periods * period_frames);
      crossed[i + 1] = before[i] + (now[i] - before[i]) * share;
    }
    return {&crossed[1], write};
  }

  Frames longest_;
  DelayLine left_;
  DelayLine right_;
  dsp::LinearSlide level_{0};
  dsp::LinearSlide feedback_{0};
  float heard_level_ = 0;
  Frames delay_ = longest_;
  Frames from_ = delay_;
  Frames wanted_ = delay_;
  int periods_crossed_ = crossing_periods;
  bool has_begun_ = false;
};

}  // namespace

std::unique_ptr<Effect> make_echo(SampleRate rate) { return std::make_unique<Echo>(rate); }

}  // namespace crosstown::effects
#endif
