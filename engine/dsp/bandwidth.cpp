#include "dsp/bandwidth.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "dsp/segment.hpp"
#include "dsp/upsampler.hpp"

namespace crosstown::dsp {
namespace {

/// Returns false as soon as a dropped sample cannot be put back to within `tolerance`.
bool halve(std::vector<float>& waveform, float tolerance) {
  const std::size_t length = waveform.size();
  std::vector<float> even(length / 2 + period_frames + 2 * upsampler_reach);
  for (std::size_t i = 0; i < length; i += 2) even[upsampler_reach + i / 2] = waveform[i];
  for (std::size_t start = 0; start < length; start += period_frames) {
    std::array<float, period_frames> restored{};
    add_upsampled(&even[upsampler_reach + start / 2], restored.data(), period_frames);
    for (std::size_t i = start + 1; i < std::min(length, start + period_frames); i += 2) {
      if (std::abs(restored[i - start] - waveform[i]) > tolerance) return false;
    }
  }
  even.resize(length / 2 + 2 * upsampler_reach);
  waveform = std::move(even);
  return true;
}

}  // namespace

double bandwidth_of(std::vector<float> waveform) {
  // What is too high is both missed and imaged, which doubles the error.
  constexpr float negligible = 2 * 0.0005F;
  float peak = 0;
  for (const float value : waveform) peak = std::max(peak, std::abs(value));
  double bandwidth = 0.5;
  for (const double narrower : {half_rate_band, half_rate_band / 2, half_rate_band / 4}) {
    if (!halve(waveform, negligible * peak)) break;
    bandwidth = narrower;
  }
  return bandwidth;
}

}  // namespace crosstown::dsp
