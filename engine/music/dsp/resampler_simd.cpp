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

void mix_course_on_target(const float* coefficients, const Course& course, Stride stride, Stereo bus) {
  for (int period = 0; period < course.periods; ++period) {
    mix_segment(coefficients, course.segment(period), 0, stride, bus);
    bus = bus + period_frames / static_cast<int>(stride);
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
HWY_INLINE hn::Vec<Tag> load_taps(Tag tag, const float* taps, const std::uint32_t* whole) {
  if constexpr (hn::MaxLanes(Tag{}) == 4) {
    return hn::LoadU(tag, taps + whole[0]);
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, load_taps(half, taps, whole + hn::MaxLanes(half)), load_taps(half, taps, whole));
  }
}

HWY_INLINE Vector spline(const float* taps, const std::uint32_t* whole, Vector t) {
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

struct Ramp {
  Ramp(const Course::Edges& edges, int period, float per_frame)
      : start(edges[period]), slope((edges[period + 1] - edges[period]) * per_frame) {}

  float start;
  float slope;
};

HWY_INLINE Vector at(Ramp ramp, Vector i) {
  return hn::Add(hn::Set(Floats{}, ramp.start), hn::Mul(i, hn::Set(Floats{}, ramp.slope)));
}

HWY_INLINE void add_to(float* bus, Vector value) {
  hn::StoreU(hn::Add(hn::LoadU(Floats{}, bus), value), Floats{}, bus);
}

// The positions go through memory in any case, to become addresses, so they get a pass of their own.
template <int step>
HWY_INLINE void find_positions(const Course& course, std::uint32_t* whole, float* fractions) {
  const Floats floats;
  for (int period = 0; period < course.periods; ++period) {
    const Ramp speed(course.speed, period, 0.5F / period_frames);
    const Vector offset = hn::Set(floats, course.offset[period]);
    HWY_UNROLL(4)
    for (int frame = 0; frame < period_frames / step; frame += lanes, whole += lanes, fractions += lanes) {
      const Vector i = hn::Load(floats, multiples_of<step>.data() + frame);
      const Vector position = hn::Add(offset, hn::Mul(i, at(speed, i)));
      const auto floor = hn::ConvertTo(hn::RebindToSigned<Floats>{}, position);
      hn::Store(hn::BitCast(hn::RebindToUnsigned<Floats>{}, floor), hn::RebindToUnsigned<Floats>{}, whole);
      hn::Store(hn::Sub(position, hn::ConvertTo(floats, floor)), floats, fractions);
    }
  }
}

template <int step>
HWY_INLINE void mix_at_stride(const float* coefficients, const Course& course, Stereo bus) {
  constexpr int frames = period_frames / step;
  const Floats floats;
  HWY_ALIGN std::uint32_t whole[periods_per_tile * frames];
  HWY_ALIGN float fractions[periods_per_tile * frames];
  find_positions<step>(course, whole, fractions);
  for (int period = 0; period < course.periods; ++period) {
    const float* taps = coefficients + course.first[period] - 1;
    const Ramp left(course.left, period, 1.0F / period_frames);
    const Ramp right(course.right, period, 1.0F / period_frames);
    for (int frame = 0; frame < frames; frame += lanes) {
      const int index = period * frames + frame;
      const Vector i = hn::Load(floats, multiples_of<step>.data() + frame);
      const Vector value = spline(taps, whole + index, hn::Load(floats, fractions + index));
      add_to(bus.left + index, hn::Mul(value, at(left, i)));
      add_to(bus.right + index, hn::Mul(value, at(right, i)));
    }
  }
}

void mix_course_on_target(const float* coefficients, const Course& course, Stride stride, Stereo bus) {
  if (stride == Stride::every_frame) return mix_at_stride<1>(coefficients, course, bus);
  mix_at_stride<2>(coefficients, course, bus);
}

#endif

}  // namespace crosstown::dsp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crosstown::dsp {

HWY_EXPORT(mix_course_on_target);

void mix_course(const float* coefficients, const Course& course, Stride stride, Stereo bus) {
  HWY_DYNAMIC_DISPATCH(mix_course_on_target)(coefficients, course, stride, bus);
}

}  // namespace crosstown::dsp
#endif
