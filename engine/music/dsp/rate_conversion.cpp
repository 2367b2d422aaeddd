#include "dsp/rate_conversion.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "core/maths.hpp"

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

/// The taps for an output frame that lies `fraction` past an input frame, from `reach` frames before that.
std::vector<float> taps_for(double fraction, int reach, double squeeze) {
  const std::vector<float>& kernel = conversion_kernel();
  std::vector<float> taps(2 * reach + 2);
  for (int index = 0; index < std::ssize(taps); ++index) {
    const double place = std::abs(index - reach - fraction) * squeeze * kernel_steps;
    const auto step = static_cast<std::size_t>(place);
    if (step + 1 < kernel.size())
      taps[index] = static_cast<float>(
          squeeze * maths::blend(kernel[step], kernel[step + 1], place - static_cast<double>(step)));
  }
  return taps;
}

}  // namespace

// Frames that lie alike between the input's share their taps, so they are taken together.
std::vector<float> convert_rate(std::span<const float> waveform, SampleRate from, SampleRate to) {
  const std::int64_t phases = to.hertz / std::gcd(from.hertz, to.hertz);
  const double squeeze = std::min(1.0, static_cast<double>(to.hertz) / static_cast<double>(from.hertz));
  const auto reach = static_cast<int>(conversion_reach / squeeze) + 1;
  std::vector<float> padded(waveform.size() + 2 * reach + 2);
  std::ranges::copy(waveform, padded.begin() + reach);

  std::vector<float> converted((std::ssize(waveform) * to.hertz + from.hertz - 1) / from.hertz);
  for (std::int64_t phase = 0; phase < std::min<std::int64_t>(phases, std::ssize(converted)); ++phase) {
    const std::vector<float> taps = taps_for(
        static_cast<double>(phase * from.hertz % to.hertz) / static_cast<double>(to.hertz), reach, squeeze);
    for (std::int64_t frame = phase; frame < std::ssize(converted); frame += phases) {
      const float* const input = &padded[frame * from.hertz / to.hertz];
      std::array<float, 2> sums{};
      for (std::size_t tap = 0; tap < taps.size(); tap += 2) {
        sums[0] += taps[tap] * input[tap];
        sums[1] += taps[tap + 1] * input[tap + 1];
      }
      converted[frame] = sums[0] + sums[1];
    }
  }
  return converted;
}

}  // namespace crosstown::dsp
