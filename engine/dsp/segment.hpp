// The unit of work of the inner loop: one voice for one control period.
#pragma once

#include <cstdint>

namespace crosstown::dsp {

/// Modulation is computed at multiples of this many frames from the start of the audio, and ramped between.
inline constexpr int period_frames = 64;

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
