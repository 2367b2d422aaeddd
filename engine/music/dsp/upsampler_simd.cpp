#include <array>

#include "dsp/resampler.hpp"
#include "dsp/sinc.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dsp/upsampler_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <utility>

HWY_BEFORE_NAMESPACE();
namespace crosstown::dsp::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
// Every load of 16 samples but one would straddle two cache lines, so the taps are shifted out of three
// loads. The outer two are masked, since the samples need not reach that far.
template <int... tap>
HWY_INLINE hn::Vec512<float> between_samples(const float* taps, const float* half,
                                             std::integer_sequence<int, tap...> /*unused*/) {
  const __m512i before = _mm512_maskz_loadu_epi32(0xFFE0, half - 16);
  const __m512i here = _mm512_loadu_si512(half);
  const __m512i after = _mm512_maskz_loadu_epi32(0x0FFF, half + 16);
  const auto floats = [](__m512i bits) { return hn::Vec512<float>{_mm512_castsi512_ps(bits)}; };
  const hn::Full512<float> tag;
  auto sum = hn::Zero(tag);
  const auto add = [&]<int far>() {
    const __m512i early = far == 0 ? here : _mm512_maskz_alignr_epi32(0xFFFF, here, before, (16 - far) % 16);
    const auto pair = hn::Add(floats(early), floats(_mm512_maskz_alignr_epi32(0xFFFF, after, here, far + 1)));
    sum = hn::Add(sum, hn::Mul(pair, hn::Set(tag, taps[far])));
  };
  (add.template operator()<upsampler_reach - 1 - tap>(), ...);
  return sum;
}

HWY_INLINE auto between_samples(const float* taps, const float* half) {
  return between_samples(taps, half, std::make_integer_sequence<int, upsampler_reach>());
}
#else
HWY_INLINE auto between_samples(const float* taps, const float* half) {
  const hn::CappedTag<float, 16> floats;
  auto sum = hn::Zero(floats);
  HWY_UNROLL(12)
  for (int tap = upsampler_reach - 1; tap >= 0; --tap) {
    const auto pair = hn::Add(hn::LoadU(floats, half - tap), hn::LoadU(floats, half + tap + 1));
    sum = hn::Add(sum, hn::Mul(pair, hn::Set(floats, taps[tap])));
  }
  return sum;
}
#endif

void upsample_on_target(const float* taps, const float* half, float* full, int frames) {
  const hn::CappedTag<float, 16> floats;
  const auto at_once = static_cast<int>(hn::Lanes(floats));
  for (int i = 0; i < frames / 2; i += at_once) {
    const auto between = between_samples(taps, half + i);
    HWY_ALIGN float woven[32];
    hn::StoreInterleaved2(hn::LoadU(floats, half + i), between, floats, woven);
    for (const int at : {0, at_once}) {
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
