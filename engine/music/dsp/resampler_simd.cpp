// Lanes run along time within one voice, so the lane count cannot change a result.
// Only some targets fuse a MulAdd, so it is used only where the product is exact.
#include <array>

#include "dsp/resampler.hpp"

// SVE's vectors cannot be members of a struct. Its CPUs use the NEON loop, which has as many lanes.
#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dsp/resampler_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <algorithm>

HWY_BEFORE_NAMESPACE();
namespace crosstown::dsp::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET == HWY_SCALAR

void mix_course_on_target(const float* coefficients, const Course& course, Periods periods, Stride stride,
                          Stereo bus) {
  for (int period = periods.first; period < periods.end; ++period) {
    mix_segment(coefficients, course.segment(period), 0, stride, bus);
    bus = bus + period_frames / static_cast<int>(stride);
  }
}

void resample_on_target(const float* coefficients, const Course& course, Periods periods, float* samples) {
  for (int period = periods.first; period < periods.end; ++period, samples += period_frames)
    resample_segment(coefficients, course.segment(period), 0, samples);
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

struct Taps {
  Vector before;
  Vector at;
  Vector after;
  Vector beyond;
};

/// How the taps of a vector of frames are fetched.
enum class Fetch { frame_by_frame, one_window, two_windows };

HWY_INLINE Taps transposed_taps(const float* taps, const std::uint32_t* whole) {
  const Floats floats;
  const Vector frame0 = load_taps(floats, taps, whole);
  const Vector frame1 = load_taps(floats, taps, whole + 1);
  const Vector frame2 = load_taps(floats, taps, whole + 2);
  const Vector frame3 = load_taps(floats, taps, whole + 3);
  const Vector early_even = hn::InterleaveLower(floats, frame0, frame2);
  const Vector early_odd = hn::InterleaveLower(floats, frame1, frame3);
  const Vector late_even = hn::InterleaveUpper(floats, frame0, frame2);
  const Vector late_odd = hn::InterleaveUpper(floats, frame1, frame3);
  return {hn::InterleaveLower(floats, early_even, early_odd),
          hn::InterleaveUpper(floats, early_even, early_odd),
          hn::InterleaveLower(floats, late_even, late_odd), hn::InterleaveUpper(floats, late_even, late_odd)};
}

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
// AVX-512 can pick from a window of 32 samples in one step, for which Highway 1.0 has no name. A window
// starts at its lowest frame, which is the last if the voice runs backward.
template <Fetch fetch>
HWY_INLINE Taps taps_of(const float* taps, const std::uint32_t* whole, bool is_backward) {
  if constexpr (fetch == Fetch::frame_by_frame) return transposed_taps(taps, whole);
  constexpr __mmask16 early_lanes = fetch == Fetch::one_window ? 0xFFFF : 0x00FF;
  constexpr __mmask16 late_lanes = 0xFF00;
  const std::uint32_t* const lowest = whole + (is_backward ? (fetch == Fetch::one_window ? 15 : 7) : 0);
  const float* const early = taps + lowest[0];
  const __m512 early_low = _mm512_loadu_ps(early);
  const __m512 early_high = _mm512_loadu_ps(early + lanes);
  const __m512i wholes = _mm512_load_si512(whole);
  __m512i places = _mm512_sub_epi32(wholes, _mm512_set1_epi32(static_cast<int>(lowest[0])));
  __m512 late_low = early_low;
  __m512 late_high = early_high;
  if constexpr (fetch == Fetch::two_windows) {
    places =
        _mm512_mask_sub_epi32(places, late_lanes, wholes, _mm512_set1_epi32(static_cast<int>(lowest[8])));
    late_low = _mm512_loadu_ps(taps + lowest[8]);
    late_high = _mm512_loadu_ps(taps + lowest[8] + lanes);
  }
  std::array<Vector, 4> picked{};
  HWY_UNROLL(4)
  for (int tap = 0; tap < 4; ++tap) {
    // The lanes that the first pick leaves out keep their places for the second.
    __m512 values = _mm512_mask2_permutex2var_ps(early_low, _mm512_add_epi32(places, _mm512_set1_epi32(tap)),
                                                 early_lanes, early_high);
    if constexpr (fetch == Fetch::two_windows)
      values = _mm512_mask2_permutex2var_ps(late_low, _mm512_castps_si512(values), late_lanes, late_high);
    picked[tap] = Vector{values};
  }
  return {picked[0], picked[1], picked[2], picked[3]};
}

// Positions must move one way in spite of their rounding, and the last one's taps must lie in the window.
HWY_INLINE Fetch fetch_for(const Course& course, int step) {
  constexpr float surely_moving = 1.0F / 8;
  constexpr float room = 27.9F;
  const __m512 first = _mm512_set1_ps(course.speed[0]);
  const auto used = static_cast<__mmask16>((1U << course.periods) - 1);
  const __m512 speeds = _mm512_mask_blend_ps(used, first, _mm512_loadu_ps(&course.speed[1]));
  const __m512 apart =
      _mm512_mul_ps(speeds, _mm512_set1_ps(static_cast<float>(course.speed[0] < 0 ? -step : step)));
  const float first_apart = std::abs(course.speed[0]) * static_cast<float>(step);
  const auto any_over = [&](float limit) {
    return first_apart > limit || _mm512_cmp_ps_mask(apart, _mm512_set1_ps(limit), _CMP_GT_OQ) != 0;
  };
  if (first_apart < surely_moving ||
      _mm512_cmp_ps_mask(apart, _mm512_set1_ps(surely_moving), _CMP_LT_OQ) != 0 || any_over(room / 7))
    return Fetch::frame_by_frame;
  return any_over(room / 15) ? Fetch::two_windows : Fetch::one_window;
}
#else
template <Fetch fetch>
HWY_INLINE Taps taps_of(const float* taps, const std::uint32_t* whole, bool /*is_backward*/) {
  return transposed_taps(taps, whole);
}

HWY_INLINE Fetch fetch_for(const Course& /*course*/, int /*step*/) { return Fetch::frame_by_frame; }
#endif

HWY_INLINE Vector spline(const Taps& taps, Vector t) {
  const Floats floats;
  const Vector outer = hn::Sub(taps.after, taps.before);
  const Vector sum = hn::Add(taps.after, taps.before);
  const Vector constant = hn::MulAdd(taps.at, hn::Set(floats, 4), sum);
  const Vector square = hn::MulAdd(taps.at, hn::Set(floats, -2), sum);
  const Vector cube = hn::Add(hn::Mul(hn::Sub(taps.beyond, taps.before), hn::Set(floats, 1.0F / 3)),
                              hn::Sub(taps.at, taps.after));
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

template <int step>
HWY_INLINE void give(Vector value, Ramp /*left*/, Ramp /*right*/, int frame, float* samples) {
  hn::StoreU(value, Floats{}, samples + frame);
}

template <int step>
HWY_INLINE void give(Vector value, Ramp left, Ramp right, int frame, Stereo bus) {
  const Vector i = hn::Load(Floats{}, multiples_of<step>.data() + frame);
  add_to(bus.left + frame, hn::Mul(value, at(left, i)));
  add_to(bus.right + frame, hn::Mul(value, at(right, i)));
}

// Positions are small, and the usual conversion spends several more steps on those that are not.
HWY_INLINE hn::Vec<hn::RebindToSigned<Floats>> truncated(Vector position) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  return {_mm512_maskz_cvttps_epi32(0xFFFF, position.raw)};
#elif HWY_ARCH_X86 && HWY_TARGET == HWY_AVX2
  return {_mm256_cvttps_epi32(position.raw)};
#elif HWY_ARCH_WASM
  // A float from 2^23 up has its whole number in its last bits.
  const hn::RebindToSigned<Floats> wholes;
  const Vector shift = hn::Set(Floats{}, 0x1p23F);
  return hn::Sub(hn::BitCast(wholes, hn::Add(hn::Floor(position), shift)), hn::BitCast(wholes, shift));
#else
  return hn::ConvertTo(hn::RebindToSigned<Floats>{}, position);
#endif
}

// The positions go through memory in any case, to become addresses, so they get a pass of their own.
template <int step>
HWY_INLINE void find_positions(const Course& course, Periods periods, std::uint32_t* whole,
                               float* fractions) {
  const Floats floats;
  for (int period = periods.first; period < periods.end; ++period) {
    const Ramp speed(course.speed, period, 0.5F / period_frames);
    const Vector offset = hn::Set(floats, course.offset[period]);
    HWY_UNROLL(4)
    for (int frame = 0; frame < period_frames / step; frame += lanes, whole += lanes, fractions += lanes) {
      const Vector i = hn::Load(floats, multiples_of<step>.data() + frame);
      const Vector position = hn::Add(offset, hn::Mul(i, at(speed, i)));
      const auto floor = truncated(position);
      hn::Store(hn::BitCast(hn::RebindToUnsigned<Floats>{}, floor), hn::RebindToUnsigned<Floats>{}, whole);
      hn::Store(hn::Sub(position, hn::ConvertTo(floats, floor)), floats, fractions);
    }
  }
}

// Hundreds of voices are more streams than a CPU follows by itself, so each asks for what it will read so
// many periods later.
HWY_INLINE void fetch_early(const float* coefficients, const Course& course, int period, int periods) {
  constexpr std::uintptr_t line_bytes = 64;
  const auto ahead =
      static_cast<std::int32_t>(course.speed[period] * static_cast<float>(periods * period_frames));
  // It may lie past the sample, so it is worked out as a number.
  const std::uintptr_t address =
      reinterpret_cast<std::uintptr_t>(coefficients + course.first[period]) + ahead * sizeof(float);
  HWY_UNROLL(5)
  for (int line = 0; line < 5; ++line) {
    // NOLINTNEXTLINE(*-int-to-ptr)
    __builtin_prefetch(reinterpret_cast<const void*>(address + line * line_bytes), 0, 2);
  }
}

template <int step, Fetch fetch, class Bus>
HWY_INLINE void mix_fetching(const float* coefficients, const Course& course, Periods periods, Bus bus) {
  constexpr int frames = period_frames / step;
  const Floats floats;
  HWY_ALIGN std::uint32_t whole[periods_per_tile * frames];
  HWY_ALIGN float fractions[periods_per_tile * frames];
  find_positions<step>(course, periods, whole, fractions);
  const bool is_backward = course.speed[0] < 0;
  for (int period = periods.first; period < periods.end; ++period) {
    const float* taps = coefficients + course.first[period] - 1;
    fetch_early(coefficients, course, period, periods.end - periods.first);
    const Ramp left(course.left, period, 1.0F / period_frames);
    const Ramp right(course.right, period, 1.0F / period_frames);
    const int start = (period - periods.first) * frames;
    // A vector's steps each wait for the last, so three vectors are in hand at once: one being fetched, one
    // being computed and one being added.
    Taps coming = taps_of<fetch>(taps, whole + start, is_backward);
    Vector done = hn::Zero(floats);
    HWY_UNROLL(8)
    for (int frame = 0; frame < frames; frame += lanes) {
      const Taps now = coming;
      if (frame + lanes < frames) coming = taps_of<fetch>(taps, whole + start + frame + lanes, is_backward);
      const Vector value = spline(now, hn::Load(floats, fractions + start + frame));
      if (frame > 0) give<step>(done, left, right, frame - lanes, bus + start);
      done = value;
    }
    give<step>(done, left, right, frames - lanes, bus + start);
  }
}

template <int step, class Bus>
HWY_INLINE void mix_at_stride(const float* coefficients, const Course& course, Periods periods, Bus bus) {
  switch (fetch_for(course, step)) {
    case Fetch::one_window: return mix_fetching<step, Fetch::one_window>(coefficients, course, periods, bus);
    case Fetch::two_windows:
      return mix_fetching<step, Fetch::two_windows>(coefficients, course, periods, bus);
    case Fetch::frame_by_frame:
      return mix_fetching<step, Fetch::frame_by_frame>(coefficients, course, periods, bus);
  }
}

void mix_course_on_target(const float* coefficients, const Course& course, Periods periods, Stride stride,
                          Stereo bus) {
  if (stride == Stride::every_frame) return mix_at_stride<1>(coefficients, course, periods, bus);
  mix_at_stride<2>(coefficients, course, periods, bus);
}

void resample_on_target(const float* coefficients, const Course& course, Periods periods, float* samples) {
  mix_at_stride<1>(coefficients, course, periods, samples);
}

#endif

}  // namespace crosstown::dsp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crosstown::dsp {

HWY_EXPORT(mix_course_on_target);
HWY_EXPORT(resample_on_target);

void resample_course(const float* coefficients, const Course& course, Periods periods, float* samples) {
  HWY_DYNAMIC_DISPATCH(resample_on_target)(coefficients, course, periods, samples);
}

void mix_course(const float* coefficients, const Course& course, Periods periods, Stride stride, Stereo bus) {
  HWY_DYNAMIC_DISPATCH(mix_course_on_target)(coefficients, course, periods, stride, bus);
}

}  // namespace crosstown::dsp
#endif
