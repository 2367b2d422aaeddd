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

void Echo::process(Stereo input, float gain_from, float gain_to, Stereo output) {
  const float slope = (gain_to - gain_from) / period_frames;
  HWY_DYNAMIC_DISPATCH(echo_on_target)
  (left_.advance(), right_.advance(), feedback_, input, gain_from, slope, output);
}

}  // namespace crosstown::dsp
#endif
