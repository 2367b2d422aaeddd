// The unit of work of the inner loop: one voice for one control period.
#pragma once

#include <array>
#include <cstdint>

namespace crosstown::dsp {

/// Modulation is computed at multiples of this many frames from the start of the audio, and ramped between.
inline constexpr int period_frames = 64;

/// Highway's Iota goes through memory a lane at a time, which stalls the load after it.
alignas(64) inline constexpr std::array<float, period_frames> frame_numbers = [] {
  std::array<float, period_frames> numbers{};
  for (int frame = 0; frame < period_frames; ++frame) numbers[frame] = static_cast<float>(frame);
  return numbers;
}();

/// The fastest that a sample can play, in its frames per output frame.
inline constexpr int max_speed = 16;

/// Frame i reads the sample at `first + offset + i * (speed + i * curve)`, where the part after `first`
/// is never negative, and adds it to each side at `gain + i * slope`.
struct Segment {
  std::int32_t first;
  float offset;
  float speed;
  float curve;
  float left_gain;
  float left_slope;
  float right_gain;
  float right_slope;
};

}  // namespace crosstown::dsp
