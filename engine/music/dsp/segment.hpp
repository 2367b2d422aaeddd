// The units of work of the inner loop: one voice for one control period, and for a tile of them.
#pragma once

#include <array>
#include <cstdint>

namespace crosstown::dsp {

/// Modulation is computed at multiples of this many frames from the start of the audio, and ramped between.
inline constexpr int period_frames = 64;

/// The most that a voice renders in one call: long enough to stream its sample, short enough that the bus
/// stays in the L1 cache.
inline constexpr int periods_per_tile = 16;

/// Highway's Iota goes through memory a lane at a time, which stalls the load after it.
template <int step>
alignas(64) inline constexpr std::array<float, period_frames> multiples_of = [] {
  std::array<float, period_frames> numbers{};
  for (int index = 0; index < period_frames; ++index) numbers[index] = static_cast<float>(index * step);
  return numbers;
}();

/// The fastest that a sample can play, in its frames per output frame.
inline constexpr int max_speed = 16;

/// How far apart the frames are that a voice works out. One with no highs needs only every second frame.
enum class Stride { every_frame = 1, every_second_frame = 2 };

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

/// Some periods of a course. `end` is the first that is left out.
struct Periods {
  int first;
  int end;
};

/// What a voice does in one tile. Period p runs from edge p to edge p + 1.
struct Course {
  using Edges = std::array<float, periods_per_tile + 1>;

  int periods;
  std::array<std::int32_t, periods_per_tile> first;
  std::array<float, periods_per_tile> offset;
  Edges speed;
  Edges left;
  Edges right;

  /// Only the period in which a voice starts has fewer frames.
  Segment segment(int period, int frames = period_frames) const {
    const float per_frame = 1 / static_cast<float>(frames);
    const auto slope = [&](const Edges& edges) { return (edges[period + 1] - edges[period]) * per_frame; };
    return {first[period], offset[period], speed[period], slope(speed) * 0.5F,
            left[period],  slope(left),    right[period], slope(right)};
  }
};

}  // namespace crosstown::dsp
