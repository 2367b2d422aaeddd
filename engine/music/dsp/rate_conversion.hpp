// Converts a recording to another rate, whole or a part at a time. It gives the same bits on every machine.
// What is under 41% of the lower rate is kept, and no false tone is louder than -90 dB.
#pragma once

#include <span>
#include <vector>

#include "core/time.hpp"

namespace crosstown::dsp {

/// How many frames of the lower rate, to either side, make one frame.
inline constexpr int conversion_reach = 40;

class RateConverter {
 public:
  RateConverter(SampleRate from, SampleRate to);

  /// The first frame of input that an output frame is made from, which may lie before 0.
  Frames first_input(Frames output) const { return {output.count * from_.hertz / to_.hertz - reach_}; }
  /// The frame past the last.
  Frames end_of_input(Frames output) const { return first_input(output) + Frames{width_}; }

  Frames length_of(Frames input) const { return {(input.count * to_.hertz + from_.hertz - 1) / from_.hertz}; }

  /// `input` begins with the first input of `first`, which is the first frame of `output`.
  void convert(const float* input, Frames first, std::span<float> output) const;

 private:
  void write_taps(std::int64_t phase, float* taps) const;

  SampleRate from_;
  SampleRate to_;
  std::int64_t phases_;
  double squeeze_;
  int reach_;
  int width_;
  /// A row for each phase, unless an odd rate has too many of them.
  std::vector<float> taps_;
};

}  // namespace crosstown::dsp
