// Lanes run along time within one voice, so the lane count cannot change a result.
// MulAdd is avoided because only some targets fuse it.
#include <array>

#include "dsp/resampler.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dsp/resampler_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace crosstown::dsp::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET == HWY_SCALAR

void mix_periods_on_target(const float* coefficients, std::span<const Segment> segments, Stereo bus) {
  for (const Segment& segment : segments) {
    mix_frames(coefficients, segment, period_frames, bus);
    bus = bus + period_frames;
  }
}

#else

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
constexpr int lanes = 16;
#elif HWY_ARCH_X86 && HWY_TARGET == HWY_AVX2
constexpr int lanes = 8;
#else
constexpr int lanes = 4;
#endif
using Floats = hn::FixedTag<float, lanes>;
using Vector = hn::Vec<Floats>;

/// The four taps of one frame, in each 128-bit block. Loads and a transpose beat hardware gathers.
template <class Tag>
HWY_INLINE hn::Vec<Tag> load_taps(Tag tag, const float* taps, const std::int32_t* whole) {
  if constexpr (hn::MaxLanes(Tag{}) == 4) {
    return hn::LoadU(tag, taps + whole[0]);
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, load_taps(half, taps, whole + hn::MaxLanes(half)), load_taps(half, taps, whole));
  }
}

HWY_INLINE Vector spline(const float* taps, const std::int32_t* whole, Vector t) {
  const Floats floats;
  const Vector frame0 = load_taps(floats, taps, whole);
  const Vector frame1 = load_taps(floats, taps, whole + 1);
  const Vector frame2 = load_taps(floats, taps, whole + 2);
  const Vector frame3 = load_taps(floats, taps, whole + 3);
  const Vector early_even = hn::InterleaveLower(floats, frame0, frame2);
  const Vector early_odd = hn::InterleaveLower(floats, frame1, frame3);
  const Vector late_even = hn::InterleaveUpper(floats, frame0, frame2);
  const Vector late_odd = hn::InterleaveUpper(floats, frame1, frame3);
  const Vector tap0 = hn::InterleaveLower(floats, early_even, early_odd);
  const Vector tap1 = hn::InterleaveUpper(floats, early_even, early_odd);
  const Vector tap2 = hn::InterleaveLower(floats, late_even, late_odd);
  const Vector tap3 = hn::InterleaveUpper(floats, late_even, late_odd);

  const Vector outer = hn::Sub(tap2, tap0);
  const Vector sum = hn::Add(tap2, tap0);
  const Vector twice = hn::Add(tap1, tap1);
  const Vector constant = hn::Add(sum, hn::Add(twice, twice));
  const Vector square = hn::Sub(sum, twice);
  const Vector cube = hn::Add(hn::Mul(hn::Sub(tap3, tap0), hn::Set(floats, 1.0F / 3)), hn::Sub(tap1, tap2));
  const Vector inner = hn::Add(outer, hn::Mul(t, hn::Add(square, hn::Mul(t, cube))));
  return hn::Add(constant, hn::Mul(hn::Mul(t, hn::Set(floats, 3)), inner));
}

HWY_INLINE Vector ramp(float start, Vector slope, Vector i) {
  return hn::Add(hn::Set(Floats{}, start), hn::Mul(i, slope));
}

HWY_INLINE void add_to(float* bus, Vector value) {
  hn::StoreU(hn::Add(hn::LoadU(Floats{}, bus), value), Floats{}, bus);
}

// The positions go through memory in any case, to become addresses, so they get a pass of their own.
HWY_INLINE void mix_period(const float* coefficients, const Segment segment, Stereo bus) {
  const Floats floats;
  const hn::RebindToSigned<Floats> integers;
  HWY_ALIGN std::int32_t whole[period_frames];
  HWY_ALIGN float values[period_frames];

  for (int frame = 0; frame < period_frames; frame += lanes) {
    const Vector i = hn::Load(floats, frame_numbers.data() + frame);
    const Vector position = ramp(segment.offset, ramp(segment.speed, hn::Set(floats, segment.curve), i), i);
    hn::Store(hn::ConvertTo(integers, position), integers, whole + frame);
    hn::Store(hn::Sub(position, hn::Trunc(position)), floats, values + frame);
  }
  const float* taps = coefficients + segment.first - 1;
  for (int frame = 0; frame < period_frames; frame += lanes) {
    hn::Store(spline(taps, whole + frame, hn::Load(floats, values + frame)), floats, values + frame);
  }
  for (int frame = 0; frame < period_frames; frame += lanes) {
    const Vector i = hn::Load(floats, frame_numbers.data() + frame);
    const Vector value = hn::Load(floats, values + frame);
    add_to(bus.left + frame, hn::Mul(value, ramp(segment.left_gain, hn::Set(floats, segment.left_slope), i)));
    add_to(bus.right + frame,
           hn::Mul(value, ramp(segment.right_gain, hn::Set(floats, segment.right_slope), i)));
  }
}

void mix_periods_on_target(const float* coefficients, std::span<const Segment> segments, Stereo bus) {
  for (const Segment& segment : segments) {
    mix_period(coefficients, segment, bus);
    bus = bus + period_frames;
  }
}

#endif

}  // namespace crosstown::dsp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crosstown::dsp {

HWY_EXPORT(mix_periods_on_target);

void mix_periods(const float* coefficients, std::span<const Segment> segments, Stereo bus) {
  HWY_DYNAMIC_DISPATCH(mix_periods_on_target)(coefficients, segments, bus);
}

}  // namespace crosstown::dsp
#endif
