#include "dsp/effects.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dsp/echo_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "dsp/feedback-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace crosstown::dsp::HWY_NAMESPACE {

void echo_on_target(DelayLine::Taps left, DelayLine::Taps right, float feedback, Stereo input, float gain,
                    float slope, Stereo output) {
  const Floats floats;
  for (int i = 0; i < period_frames; i += static_cast<int>(hn::Lanes(floats))) {
    const Vector level =
        hn::Add(hn::Set(floats, gain), times(hn::LoadU(floats, multiples_of<1>.data() + i), slope));
    const Vector from_left = damped(left.read + i);
    const Vector from_right = damped(right.read + i);
    feed(left.write + i, hn::Add(hn::Mul(middle_of(input + i), level), times(from_right, feedback)));
    feed(right.write + i, times(from_left, feedback));
    hn::StoreU(hn::Add(from_left, times(from_right, 0.3F)), floats, output.left + i);
    hn::StoreU(hn::Add(from_right, times(from_left, 0.3F)), floats, output.right + i);
  }
}

}  // namespace crosstown::dsp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crosstown::dsp {

HWY_EXPORT(echo_on_target);

DelayLine::Taps Echo::advance(DelayLine& line, Crossed& crossed) const {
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

void Echo::process(Stereo input, float gain_from, float gain_to, Stereo output) {
  if (periods_crossed_ == crossing_periods && wanted_ != delay_) {
    from_ = std::exchange(delay_, wanted_);
    periods_crossed_ = 0;
  }
  const float slope = (gain_to - gain_from) / period_frames;
  Crossed left;
  Crossed right;
  HWY_DYNAMIC_DISPATCH(echo_on_target)
  (advance(left_, left), advance(right_, right), feedback_, input, gain_from, slope, output);
  periods_crossed_ = std::min(periods_crossed_ + 1, crossing_periods);
}

}  // namespace crosstown::dsp
#endif
