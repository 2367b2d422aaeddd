#include "dsp/sample.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "dsp/bus.hpp"
#include "dsp/resampler.hpp"
#include "dsp/sinc.hpp"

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

/// Finds how high a sound reaches, by dropping every second sample for as long as they can be put back.
/// In cycles a frame: 0.5, or the half-rate band, or a half or a quarter of that. At no moment is anything
/// above it within 66 dB of the peak. The sound is taken to have silence on both sides.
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

/// Solves c[n-1] + 4 c[n] + c[n+1] = x[n] in place, with one pass of a one-pole filter each way.
void to_spline_coefficients(std::vector<float>& values) {
  constexpr double pole = std::numbers::sqrt3 - 2;
  const auto filter = [](auto begin, auto end, double gain) {
    double state = 0;
    for (auto value = begin; value != end; ++value) {
      state = gain * *value + pole * state;
      if (std::abs(state) < 1e-20) state = 0;  // Denormals are slow on some CPUs.
      *value = static_cast<float>(state);
    }
  };
  filter(values.begin(), values.end(), 1);
  filter(values.rbegin(), values.rend(), -pole);
}

/// A loop has no start or end of its own: the note that plays it fades.
std::vector<float> faded(std::vector<float> values, int start) {
  for (int i = 0; i < gentle_fade_frames; ++i) {
    const float gain = maths::ease(static_cast<float>(i) / gentle_fade_frames);
    values[start + i] *= gain;
    values.rbegin()[i] *= gain;
  }
  return values;
}

}  // namespace

// A loop is unrolled for two margins and played one margin late, so it has room on both sides.
Sample::Sample(std::span<const float> waveform, SampleRate rate, std::optional<Loop> loop)
    : length_(loop ? loop->end : Frames{std::ssize(waveform)}), rate_(rate), end_(position_of(length_)) {
  coefficients_.resize(length_.count + 3 * margin);
  std::copy_n(waveform.begin(), length_.count, coefficients_.begin() + margin);
  if (loop) {
    const std::int64_t period = (loop->end - loop->start).count;
    for (std::int64_t i = margin + length_.count; i < std::ssize(coefficients_); ++i) {
      coefficients_[i] = coefficients_[i - period];
    }
    loop_length_ = position_of(Frames{period});
    end_ += position_of(Frames{margin});
  }
  bandwidth_ = bandwidth_of(loop ? faded(coefficients_, margin) : coefficients_);
  to_spline_coefficients(coefficients_);
}

// Filtering the coefficients is the same as filtering the waveform, and the margins carry a loop across its
// seam.
Sample Sample::low_passed(double pass, double stop) const {
  const auto reach = static_cast<int>(2.8 / (stop - pass)) + 1;
  const std::int64_t length = round_up(Frames{std::ssize(coefficients_)}, Frames{period_frames}).count;
  std::vector<float> padded(length + 2 * reach);
  std::ranges::copy(coefficients_, padded.begin() + reach);
  Sample copy = *this;
  copy.coefficients_.assign(length, 0);
  for (int tap = 1 - reach; tap < reach; ++tap) {
    const auto gain = static_cast<float>(windowed_sinc(tap, (pass + stop) / 2, reach));
    add(&padded[reach + tap], copy.coefficients_.data(), static_cast<int>(length), gain);
  }
  return copy;
}

}  // namespace crosstown::dsp
