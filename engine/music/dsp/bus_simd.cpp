#include <algorithm>

#include "dsp/bus.hpp"
#include "dsp/segment.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dsp/bus_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <array>

HWY_BEFORE_NAMESPACE();
namespace crosstown::dsp::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 16>;

void add_on_target(const float* source, float* onto, int frames, float gain) {
  const Floats floats;
  for (int i = 0; i < frames; i += static_cast<int>(hn::Lanes(floats))) {
    const auto value = hn::Mul(hn::LoadU(floats, source + i), hn::Set(floats, gain));
    hn::StoreU(hn::Add(hn::LoadU(floats, onto + i), value), floats, onto + i);
  }
}

void multiply_on_target(const float* source, const float* gains, float* target, int frames) {
  const Floats floats;
  for (int i = 0; i < frames; i += static_cast<int>(hn::Lanes(floats)))
    hn::StoreU(hn::Mul(hn::LoadU(floats, source + i), hn::LoadU(floats, gains + i)), floats, target + i);
}

HWY_INLINE hn::Vec<Floats> ramp_at(int frame, float from, float to) {
  const Floats floats;
  return hn::Add(hn::Set(floats, from), hn::Mul(hn::LoadU(floats, multiples_of<1>.data() + frame),
                                                hn::Set(floats, (to - from) / period_frames)));
}

void ramp_on_target(Stereo audio, float from, float to) {
  const Floats floats;
  for (int i = 0; i < period_frames; i += static_cast<int>(hn::Lanes(floats))) {
    for (float* side : {audio.left + i, audio.right + i})
      hn::StoreU(hn::Mul(hn::LoadU(floats, side), ramp_at(i, from, to)), floats, side);
  }
}

void blend_on_target(const float* other, float* audio, float from, float to) {
  const Floats floats;
  for (int i = 0; i < period_frames; i += static_cast<int>(hn::Lanes(floats))) {
    const auto start = hn::LoadU(floats, other + i);
    const auto way = hn::Sub(hn::LoadU(floats, audio + i), start);
    hn::StoreU(hn::Add(start, hn::Mul(way, ramp_at(i, from, to))), floats, audio + i);
  }
}

float peak_on_target(const float* left, const float* right, int frames) {
  const Floats floats;
  auto peak = hn::Zero(floats);
  for (int i = 0; i < frames; i += static_cast<int>(hn::Lanes(floats)))
    peak =
        hn::Max(peak, hn::Max(hn::Abs(hn::LoadU(floats, left + i)), hn::Abs(hn::LoadU(floats, right + i))));
  return hn::GetLane(hn::MaxOfLanes(floats, peak));
}

// Eight sums are kept apart, however many lanes a vector has.
float dot_on_target(const float* a, const float* b, int frames) {
  constexpr int sum_count = 8;
  const hn::CappedTag<float, sum_count> floats;
  std::array<float, sum_count> sums{};
  for (int lane = 0; lane < sum_count; lane += static_cast<int>(hn::Lanes(floats))) {
    auto even = hn::Zero(floats);
    auto odd = even;
    for (int i = lane; i < frames; i += 2 * sum_count) {
      even = hn::Add(even, hn::Mul(hn::LoadU(floats, a + i), hn::LoadU(floats, b + i)));
      odd = hn::Add(odd, hn::Mul(hn::LoadU(floats, a + i + sum_count), hn::LoadU(floats, b + i + sum_count)));
    }
    hn::StoreU(hn::Add(even, odd), floats, &sums[lane]);
  }
  return ((sums[0] + sums[1]) + (sums[2] + sums[3])) + ((sums[4] + sums[5]) + (sums[6] + sums[7]));
}

// Each sum waits for its last term, so four run at once. What is very faint would lead to slow denormals.
void symmetrical_on_target(const float* source, std::span<const float> taps, std::span<float> target) {
  const Floats floats;
  const std::size_t lanes = hn::Lanes(floats);
  for (std::size_t i = 0; i < target.size(); i += 4 * lanes) {
    auto first = hn::Zero(floats);
    auto second = first;
    auto third = first;
    auto fourth = first;
    for (std::size_t tap = taps.size(); tap-- > 0;) {
      const auto weight = hn::Set(floats, tap > 0 ? taps[tap] : taps[0] / 2);
      const auto term = [&](const float* middle) HWY_ATTR {
        return hn::Mul(hn::Add(hn::LoadU(floats, middle - tap), hn::LoadU(floats, middle + tap)), weight);
      };
      first = hn::Add(first, term(source + i));
      second = hn::Add(second, term(source + i + lanes));
      third = hn::Add(third, term(source + i + 2 * lanes));
      fourth = hn::Add(fourth, term(source + i + 3 * lanes));
    }
    const auto give = [&](auto sum, std::size_t at) HWY_ATTR {
      hn::StoreU(hn::IfThenZeroElse(hn::Lt(hn::Abs(sum), hn::Set(floats, 1e-20F)), sum), floats, &target[at]);
    };
    give(first, i);
    give(second, i + lanes);
    give(third, i + 2 * lanes);
    give(fourth, i + 3 * lanes);
  }
}

void interleave_on_target(Stereo source, int frames, float* target) {
  const Floats floats;
  const auto lanes = static_cast<int>(hn::Lanes(floats));
  int i = 0;
  for (; i + lanes <= frames; i += lanes)
    hn::StoreInterleaved2(hn::LoadU(floats, source.left + i), hn::LoadU(floats, source.right + i), floats,
                          target + 2 * i);
  for (; i < frames; ++i) {
    target[2 * i] = source.left[i];
    target[2 * i + 1] = source.right[i];
  }
}

// A float past 2^23 has no fraction, so going there and back rounds alike on every target.
template <class Tag>
HWY_INLINE int quantise_with(Tag floats, const float* source, int from, int count, float scale,
                             std::int32_t* target) {
  const hn::RebindToSigned<Tag> wholes;
  const auto lanes = static_cast<int>(hn::Lanes(floats));
  for (; from + lanes <= count; from += lanes) {
    const auto value = hn::Mul(hn::LoadU(floats, source + from), hn::Set(floats, scale));
    const auto held = hn::Clamp(value, hn::Set(floats, -scale), hn::Set(floats, scale - 1));
    const auto shift = hn::CopySign(hn::Set(floats, 0x1p23F), held);
    hn::StoreU(hn::ConvertTo(wholes, hn::Sub(hn::Add(held, shift), shift)), wholes, target + from);
  }
  return from;
}

void quantise_on_target(const float* source, int count, float scale, std::int32_t* target) {
  const int done = quantise_with(Floats{}, source, 0, count, scale, target);
  quantise_with(hn::CappedTag<float, 1>{}, source, done, count, scale, target);
}

}  // namespace crosstown::dsp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crosstown::dsp {

HWY_EXPORT(add_on_target);
HWY_EXPORT(multiply_on_target);
HWY_EXPORT(ramp_on_target);
HWY_EXPORT(blend_on_target);
HWY_EXPORT(peak_on_target);
HWY_EXPORT(dot_on_target);
HWY_EXPORT(symmetrical_on_target);
HWY_EXPORT(interleave_on_target);
HWY_EXPORT(quantise_on_target);

void clear(Stereo bus, int frames) {
  std::fill_n(bus.left, frames, 0.0F);
  std::fill_n(bus.right, frames, 0.0F);
}

void copy(Stereo source, Stereo target, int frames) {
  std::copy_n(source.left, frames, target.left);
  std::copy_n(source.right, frames, target.right);
}

void add(const float* source, float* onto, int frames, float gain) {
  HWY_DYNAMIC_DISPATCH(add_on_target)(source, onto, frames, gain);
}

void add(Stereo source, Stereo onto, int frames, float gain) {
  add(source.left, onto.left, frames, gain);
  add(source.right, onto.right, frames, gain);
}

void apply_gains(Stereo source, const float* gains, Stereo target, int frames) {
  HWY_DYNAMIC_DISPATCH(multiply_on_target)(source.left, gains, target.left, frames);
  HWY_DYNAMIC_DISPATCH(multiply_on_target)(source.right, gains, target.right, frames);
}

void apply_ramp(Stereo audio, float from, float to) { HWY_DYNAMIC_DISPATCH(ramp_on_target)(audio, from, to); }

void blend_from(Stereo other, Stereo audio, float from, float to) {
  HWY_DYNAMIC_DISPATCH(blend_on_target)(other.left, audio.left, from, to);
  HWY_DYNAMIC_DISPATCH(blend_on_target)(other.right, audio.right, from, to);
}

float peak_of(const float* source, int frames) {
  return HWY_DYNAMIC_DISPATCH(peak_on_target)(source, source, frames);
}

float peak_of(Stereo source, int frames) {
  return HWY_DYNAMIC_DISPATCH(peak_on_target)(source.left, source.right, frames);
}

float dot(const float* a, const float* b, int frames) {
  return HWY_DYNAMIC_DISPATCH(dot_on_target)(a, b, frames);
}

void filter_symmetrically(const float* source, std::span<const float> taps, std::span<float> target) {
  HWY_DYNAMIC_DISPATCH(symmetrical_on_target)(source, taps, target);
}

void interleave(Stereo source, int frames, float* target) {
  HWY_DYNAMIC_DISPATCH(interleave_on_target)(source, frames, target);
}

void quantise(const float* source, int count, int bits, std::int32_t* target) {
  HWY_DYNAMIC_DISPATCH(quantise_on_target)(source, count, static_cast<float>(1 << (bits - 1)), target);
}

}  // namespace crosstown::dsp
#endif
