#include <algorithm>
#include <span>
#include <utility>

#include "core/maths.hpp"
#include "dsp/fft.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dsp/fft_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace crosstown::dsp::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Bins = hn::CappedTag<float, 16>;

// Every pass pairs the two halves and interleaves what comes of them, so each lane works by itself.
void split_on_target(const float* from, std::span<const float> turns, int frames, float* to) {
  const Bins bins;
  const int half = frames / 2;
  const auto period = static_cast<int>(turns.size() / 2);
  for (int i = 0; i < half; i += static_cast<int>(hn::Lanes(bins))) {
    const auto cosine = hn::LoadU(bins, &turns[i & (period - 1)]);
    const auto sine = hn::LoadU(bins, &turns[period + (i & (period - 1))]);
    const auto real = hn::LoadU(bins, from + i);
    const auto imaginary = hn::LoadU(bins, from + frames + i);
    const auto high_real = hn::LoadU(bins, from + half + i);
    const auto high_imaginary = hn::LoadU(bins, from + frames + half + i);
    const auto turned_real = hn::Sub(hn::Mul(high_real, cosine), hn::Mul(high_imaginary, sine));
    const auto turned_imaginary = hn::Add(hn::Mul(high_real, sine), hn::Mul(high_imaginary, cosine));
    hn::StoreInterleaved2(hn::Add(real, turned_real), hn::Sub(real, turned_real), bins, to + 2 * i);
    hn::StoreInterleaved2(hn::Add(imaginary, turned_imaginary), hn::Sub(imaginary, turned_imaginary), bins,
                          to + frames + 2 * i);
  }
}

void join_on_target(const float* from, std::span<const float> turns, int frames, float* to) {
  const Bins bins;
  const int half = frames / 2;
  const auto period = static_cast<int>(turns.size() / 2);
  for (int i = 0; i < half; i += static_cast<int>(hn::Lanes(bins))) {
    const auto cosine = hn::LoadU(bins, &turns[i & (period - 1)]);
    const auto sine = hn::LoadU(bins, &turns[period + (i & (period - 1))]);
    auto even_real = hn::Zero(bins);
    auto odd_real = even_real;
    auto even_imaginary = even_real;
    auto odd_imaginary = even_real;
    hn::LoadInterleaved2(bins, from + 2 * i, even_real, odd_real);
    hn::LoadInterleaved2(bins, from + frames + 2 * i, even_imaginary, odd_imaginary);
    const auto real = hn::Sub(even_real, odd_real);
    const auto imaginary = hn::Sub(even_imaginary, odd_imaginary);
    hn::StoreU(hn::Add(even_real, odd_real), bins, to + i);
    hn::StoreU(hn::Add(even_imaginary, odd_imaginary), bins, to + frames + i);
    hn::StoreU(hn::Add(hn::Mul(real, cosine), hn::Mul(imaginary, sine)), bins, to + half + i);
    hn::StoreU(hn::Sub(hn::Mul(imaginary, cosine), hn::Mul(real, sine)), bins, to + frames + half + i);
  }
}

void add_product_on_target(const float* a, const float* b, float* onto, int frames) {
  const Bins bins;
  for (int i = 0; i < frames; i += static_cast<int>(hn::Lanes(bins))) {
    const auto a_real = hn::LoadU(bins, a + i);
    const auto a_imaginary = hn::LoadU(bins, a + frames + i);
    const auto b_real = hn::LoadU(bins, b + i);
    const auto b_imaginary = hn::LoadU(bins, b + frames + i);
    const auto real = hn::Sub(hn::Mul(a_real, b_real), hn::Mul(a_imaginary, b_imaginary));
    const auto imaginary = hn::Add(hn::Mul(a_real, b_imaginary), hn::Mul(a_imaginary, b_real));
    hn::StoreU(hn::Add(hn::LoadU(bins, onto + i), real), bins, onto + i);
    hn::StoreU(hn::Add(hn::LoadU(bins, onto + frames + i), imaginary), bins, onto + frames + i);
  }
}

}  // namespace crosstown::dsp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crosstown::dsp {

HWY_EXPORT(split_on_target);
HWY_EXPORT(join_on_target);
HWY_EXPORT(add_product_on_target);

// A polynomial modulo x^2h - w^2 splits into one modulo x^h - w and one modulo x^h + w.
Fft::Fft(int frames) : frames_(frames) {
  constexpr std::size_t widest_vector = 16;
  for (std::vector<double> angles{std::numbers::pi / 2}; std::ssize(angles) < frames;) {
    const std::size_t period = std::max(angles.size(), widest_vector);
    std::vector<float>& turns = turns_.emplace_back(2 * period);
    for (std::size_t index = 0; index < period; ++index) {
      turns[index] = static_cast<float>(maths::cos(angles[index % angles.size()] / 2));
      turns[period + index] = static_cast<float>(maths::sin(angles[index % angles.size()] / 2));
    }
    for (const double angle : std::exchange(angles, {}))
      angles.insert(angles.end(), {angle / 2, angle / 2 + std::numbers::pi});
  }
}

void Fft::forward(float* values, float* spare) const {
  for (const std::vector<float>& turns : turns_) {
    HWY_DYNAMIC_DISPATCH(split_on_target)(values, turns, frames_, spare);
    std::swap(values, spare);
  }
  if (turns_.size() % 2 == 1) std::copy_n(values, 2 * frames_, spare);
}

void Fft::backward(float* values, float* spare) const {
  for (std::size_t left = turns_.size(); left > 0; --left) {
    HWY_DYNAMIC_DISPATCH(join_on_target)(values, turns_[left - 1], frames_, spare);
    std::swap(values, spare);
  }
  if (turns_.size() % 2 == 1) std::copy_n(values, 2 * frames_, spare);
}

void add_product(const float* a, const float* b, float* onto, int frames) {
  HWY_DYNAMIC_DISPATCH(add_product_on_target)(a, b, onto, frames);
}

}  // namespace crosstown::dsp
#endif
