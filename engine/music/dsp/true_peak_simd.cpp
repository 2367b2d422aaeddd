// The peaks between samples, for the limiter. Lanes run along time, and each sums its taps in one order.
#include "dsp/limiter.hpp"
#include "dsp/segment.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dsp/true_peak_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace crosstown::dsp::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 16>;

HWY_INLINE hn::Vec<Floats> peak_from(const Limiter::Interpolators& interpolators, const float* samples) {
  const Floats floats;
  const auto peak = hn::Max(hn::Abs(hn::LoadU(floats, samples)), hn::Abs(hn::LoadU(floats, samples + 1)));
  const auto is_harmless = hn::Lt(peak, hn::Set(floats, Limiter::harmless));
  if (hn::AllTrue(floats, is_harmless)) return peak;
  auto quarter = hn::Zero(floats);
  auto half = quarter;
  auto three_quarters = quarter;
  for (int tap = 0; tap < 2 * Limiter::reach; ++tap) {
    const auto sample = hn::LoadU(floats, samples + tap + 1 - Limiter::reach);
    quarter = hn::Add(quarter, hn::Mul(hn::Set(floats, interpolators[0][tap]), sample));
    half = hn::Add(half, hn::Mul(hn::Set(floats, interpolators[1][tap]), sample));
    three_quarters = hn::Add(three_quarters, hn::Mul(hn::Set(floats, interpolators[2][tap]), sample));
  }
  return hn::IfThenElse(
      is_harmless, peak,
      hn::Max(hn::Max(peak, hn::Abs(quarter)), hn::Max(hn::Abs(half), hn::Abs(three_quarters))));
}

void true_peaks_on_target(const Limiter::Interpolators& interpolators, Stereo audio, float* peaks) {
  const Floats floats;
  for (int i = 0; i < period_frames; i += static_cast<int>(hn::Lanes(floats)))
    hn::StoreU(hn::Max(peak_from(interpolators, audio.left + i), peak_from(interpolators, audio.right + i)),
               floats, peaks + i);
}

}  // namespace crosstown::dsp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crosstown::dsp {

HWY_EXPORT(true_peaks_on_target);

void Limiter::find_true_peaks(Stereo audio, float* peaks) const {
  HWY_DYNAMIC_DISPATCH(true_peaks_on_target)(interpolators_, audio, peaks);
}

}  // namespace crosstown::dsp
#endif
