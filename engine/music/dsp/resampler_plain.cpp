#include "dsp/resampler.hpp"

namespace crosstown::dsp {
namespace {

/// The cubic B-spline between taps[1] and taps[2]. The SIMD loop repeats these operations in this order.
float spline(const float* taps, float t) {
  const float outer = taps[2] - taps[0];
  const float sum = taps[2] + taps[0];
  const float twice = taps[1] + taps[1];
  const float constant = sum + (twice + twice);
  const float square = sum - twice;
  const float cube = (taps[3] - taps[0]) * (1.0F / 3) + (taps[1] - taps[2]);
  return constant + (t * 3) * (outer + t * (square + t * cube));
}

float value_at(const float* coefficients, const Segment& segment, float i) {
  const float position = segment.offset + i * (segment.speed + i * segment.curve);
  const auto whole = static_cast<std::int32_t>(position);
  return spline(coefficients + segment.first + whole - 1, position - static_cast<float>(whole));
}

}  // namespace

void resample_segment(const float* coefficients, const Segment& segment, int onset, float* samples) {
  for (int frame = 0; frame < period_frames; ++frame)
    samples[frame] = frame < onset ? 0 : value_at(coefficients, segment, static_cast<float>(frame - onset));
}

void mix_segment(const float* coefficients, const Segment& segment, int onset, Stride stride, Stereo bus) {
  const auto step = static_cast<int>(stride);
  for (int frame = (onset + step - 1) / step; frame < period_frames / step; ++frame) {
    const auto i = static_cast<float>(frame * step - onset);
    const float value = value_at(coefficients, segment, i);
    bus.left[frame] += value * (segment.left_gain + i * segment.left_slope);
    bus.right[frame] += value * (segment.right_gain + i * segment.right_slope);
  }
}

}  // namespace crosstown::dsp
