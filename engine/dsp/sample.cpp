#include "dsp/sample.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace crosstown::dsp {
namespace {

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

}  // namespace

// A loop is unrolled for two margins and played one margin late, so it has room on both sides.
Sample::Sample(std::span<const float> waveform, SampleRate rate, std::optional<Loop> loop)
    : length_(loop ? loop->end : Frames{std::ssize(waveform)}), rate_(rate) {
  coefficients_.resize(length_.count + 3 * margin);
  std::copy_n(waveform.begin(), length_.count, coefficients_.begin() + margin);
  if (loop) {
    const std::int64_t period = (loop->end - loop->start).count;
    for (std::int64_t i = margin + length_.count; i < std::ssize(coefficients_); ++i) {
      coefficients_[i] = coefficients_[i - period];
    }
    loop_length_ = static_cast<double>(period);
    wrap_end_ = static_cast<double>(length_.count + margin);
  }
  to_spline_coefficients(coefficients_);
}

}  // namespace crosstown::dsp
