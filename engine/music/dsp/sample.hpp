// A mono sound, prepared for the resampler.
//
// It is stored as cubic B-spline coefficients. Four of them make each output frame, at the cost of any
// 4-point interpolator and with far less distortion than one that reads the waveform itself.
// Margins at both ends let a whole control period run without a check for the end or the loop point.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/time.hpp"
#include "dsp/segment.hpp"

namespace crosstown::dsp {

/// A cut into a sound spreads over every band, unless a fade at least this long hides it.
inline constexpr int gentle_fade_frames = 256;

/// `end` is the first frame past the loop.
struct Loop {
  Frames start;
  Frames end;
};

/// A place in a sample, in whole parts of a frame, so that steps add up exactly.
using Position = Count<struct PositionUnit>;
inline constexpr int position_bits = 20;

constexpr Position position_of(Frames frame) { return {frame.count << position_bits}; }
constexpr Frames frame_of(Position position) { return {position.count >> position_bits}; }
constexpr float in_frames(Position distance) {
  return static_cast<float>(distance.count) / (1 << position_bits);
}

class Sample {
 public:
  struct Span {
    Position from;
    Position to;
  };

  Sample(std::span<const float> waveform, SampleRate rate, std::optional<Loop> loop = std::nullopt);

  /// Index 0 belongs to the first frame of the waveform.
  const float* coefficients() const { return coefficients_.data() + margin; }
  Frames length() const { return length_; }
  SampleRate rate() const { return rate_; }
  bool loops() const { return loop_length_ > Position{}; }
  /// As measured, in cycles a frame.
  double bandwidth() const { return bandwidth_; }
  std::int64_t bytes() const { return std::ssize(coefficients_) * std::int64_t{sizeof(float)}; }

  /// A copy that keeps what is under `pass`, and loses what is over `stop`, both in cycles a frame.
  Sample low_passed(double pass, double stop) const;

  /// Outside it, a voice has run out or must wrap.
  Span playable(bool backward) const {
    return {backward && loops() ? end_ - loop_length_ : Position{}, end_};
  }

  /// Brings a position that has run off the loop back onto it.
  Position wrap(Position position, bool backward) const {
    if (!loops()) return position;
    while (position >= end_) position -= loop_length_;
    while (position < playable(backward).from) position += loop_length_;
    return position;
  }

 private:
  /// The spline filter and the longest low-pass forget an edge within this many frames.
  static constexpr int settling_frames = 384;
  static constexpr int margin = period_frames * max_speed + settling_frames;

  std::vector<float> coefficients_;
  Frames length_;
  SampleRate rate_;
  Position loop_length_;
  Position end_;
  double bandwidth_;
};

}  // namespace crosstown::dsp
