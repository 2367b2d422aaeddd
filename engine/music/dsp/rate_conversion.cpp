#include "dsp/rate_conversion.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "core/maths.hpp"
#include "dsp/bus.hpp"

namespace crosstown::dsp {

namespace {

constexpr int kernel_steps = 1024;

/// One side of a sinc under a four-term Blackman-Harris window, in so many steps a frame.
const std::vector<float>& conversion_kernel() {
  static const std::vector<float> kernel = [] {
    constexpr double cutoff = 0.455;
    std::vector<float> taps(conversion_reach * kernel_steps + 2);
    taps[0] = static_cast<float>(2 * cutoff);
    for (int step = 1; step < conversion_reach * kernel_steps; ++step) {
      const double offset = static_cast<double>(step) / kernel_steps;
      const double once = maths::cos(std::numbers::pi * offset / conversion_reach);
      const double twice = 2 * once * once - 1;
      const double window = 0.35875 + 0.48829 * once + 0.14128 * twice + 0.01168 * once * (2 * twice - 1);
      taps[step] = static_cast<float>(window * maths::sin(maths::two_pi * cutoff * offset) /
                                      (std::numbers::pi * offset));
    }
    return taps;
  }();
  return kernel;
}

}  // namespace

RateConverter::RateConverter(SampleRate from, SampleRate to)
    : from_(from),
      to_(to),
      phases_(to.hertz / std::gcd(from.hertz, to.hertz)),
      squeeze_(std::min(1.0, static_cast<double>(to.hertz) / static_cast<double>(from.hertz))),
      reach_(static_cast<int>(conversion_reach / squeeze_) + 1),
      width_((2 * reach_ + 2 + 15) / 16 * 16) {
  constexpr std::int64_t most_phases = 2048;
  if (phases_ > most_phases) return;
  taps_.resize(phases_ * width_);
  for (std::int64_t phase = 0; phase < phases_; ++phase) write_taps(phase, &taps_[phase * width_]);
}

// For an output frame that lies so many phases past an input frame, from `reach_` frames before that.
void RateConverter::write_taps(std::int64_t phase, float* taps) const {
  const std::vector<float>& kernel = conversion_kernel();
  const double fraction = static_cast<double>(phase) / static_cast<double>(phases_);
  for (int index = 0; index < width_; ++index) {
    const double place = std::abs(index - reach_ - fraction) * squeeze_ * kernel_steps;
    const auto step = static_cast<std::size_t>(place);
    const double rest = place - static_cast<double>(step);
    taps[index] = step + 1 < kernel.size()
                      ? static_cast<float>(squeeze_ * maths::blend(kernel[step], kernel[step + 1], rest))
                      : 0;
  }
}

void RateConverter::convert(const float* input, Frames first, std::span<float> output) const {
  const std::int64_t stride = from_.hertz * phases_ / to_.hertz;
  const std::int64_t whole_stride = stride / phases_;
  std::vector<float> own_taps(taps_.empty() ? width_ : 0);
  std::int64_t phase = first.count * stride % phases_;
  for (float& value : output) {
    if (taps_.empty()) write_taps(phase, own_taps.data());
    value = dot(taps_.empty() ? own_taps.data() : &taps_[phase * width_], input, width_);
    phase += stride - whole_stride * phases_;
    input += whole_stride + (phase >= phases_ ? 1 : 0);
    if (phase >= phases_) phase -= phases_;
  }
}

}  // namespace crosstown::dsp
