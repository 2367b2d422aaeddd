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

/// `end` is the first frame past the loop.
struct Loop {
  Frames start;
  Frames end;
};

class Sample {
 public:
  Sample(std::span<const float> waveform, SampleRate rate, std::optional<Loop> loop = std::nullopt);

  /// Index 0 belongs to the first frame of the waveform.
  const float* coefficients() const { return coefficients_.data() + margin; }
  Frames length() const { return length_; }
  SampleRate rate() const { return rate_; }
  bool loops() const { return loop_length_ > 0; }

  /// A copy that keeps what is under `pass`, and loses what is over `stop`, both in cycles a frame.
  Sample low_passed(double pass, double stop) const;

  /// Brings a position that has run off the loop back onto it.
  double wrap(double position, bool backward) const {
    if (!loops()) return position;
    while (position >= wrap_end_) position -= loop_length_;
    while (backward && position < wrap_end_ - loop_length_) position += loop_length_;
    return position;
  }

  bool has_run_out(double position, bool backward) const {
    return backward ? position < 0 : !loops() && position >= static_cast<double>(length_.count);
  }

 private:
  /// The spline filter and the longest low-pass forget an edge within this many frames.
  static constexpr int settling_frames = 384;
  static constexpr int margin = period_frames * max_speed + settling_frames;

  std::vector<float> coefficients_;
  Frames length_;
  SampleRate rate_;
  double loop_length_ = 0;
  double wrap_end_ = 0;
};

}  // namespace crosstown::dsp
