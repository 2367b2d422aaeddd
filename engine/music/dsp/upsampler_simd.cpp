#include <array>

#include "dsp/resampler.hpp"
#include "dsp/sinc.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dsp/upsampler_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace crosstown::dsp::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void upsample_on_target(const float* taps, const float* half, float* full, int frames) {
  const hn::CappedTag<float, 16> floats;
  const auto lanes = static_cast<int>(hn::Lanes(floats));
  for (int i = 0; i < frames / 2; i += lanes) {
    auto between = hn::Zero(floats);
    HWY_UNROLL(12)
    for (int tap = upsampler_reach - 1; tap >= 0; --tap) {
      const auto pair = hn::Add(hn::LoadU(floats, half + i - tap), hn::LoadU(floats, half + i + tap + 1));
      between = hn::Add(between, hn::Mul(pair, hn::Set(floats, taps[tap])));
    }
    HWY_ALIGN float woven[32];
    hn::StoreInterleaved2(hn::LoadU(floats, half + i), between, floats, woven);
    for (const int at : {0, lanes}) {
      float* const target = full + 2 * i + at;
      hn::StoreU(hn::Add(hn::LoadU(floats, target), hn::Load(floats, woven + at)), floats, target);
    }
  }
}

}  // namespace crosstown::dsp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crosstown::dsp {
namespace {

/// The taps sum to exactly a half on each side, or the lowest tones would leave the loudest images.
const std::array<float, upsampler_reach> upsampler_taps = [] {
  double sum = 0;
  const auto ideal = [](int tap) { return windowed_sinc(tap + 0.5, 0.5, upsampler_reach + 0.5); };
  for (int tap = 0; tap < upsampler_reach; ++tap) sum += 2 * ideal(tap);
  std::array<float, upsampler_reach> taps{};
  for (int tap = 0; tap < upsampler_reach; ++tap) taps[tap] = static_cast<float>(ideal(tap) / sum);
  return taps;
}();

}  // namespace

HWY_EXPORT(upsample_on_target);

void add_upsampled(const float* half, float* full, int frames) {
  HWY_DYNAMIC_DISPATCH(upsample_on_target)(upsampler_taps.data(), half, full, frames);
}

}  // namespace crosstown::dsp
#endif
