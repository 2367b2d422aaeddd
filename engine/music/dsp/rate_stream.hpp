// Converts interleaved stereo to another rate as it plays. It reads a little ahead in place of adding a
// delay, and its samples do not depend on the size of the blocks. Real-time safe once it is built.
//
//   render_into(stream.room_for(frames, filter));
//   stream.convert(block, filter);
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/time.hpp"

namespace crosstown::dsp {

struct RateFilter {
  static constexpr int phases = 256;
  static constexpr SampleRate lowest_rate{8000};

  RateFilter(SampleRate from, SampleRate its_rate);

  SampleRate rate;
  /// How many frames of the input it looks at, to either side.
  int reach;
  /// A row for each phase, and one more. It is empty if the rates are the same.
  std::vector<float> taps;
};

class RateStream {
 public:
  static constexpr Frames most_frames{4096};

  explicit RateStream(SampleRate from);
  /// Before anything has been converted: input that went out as it was, and that the filter will look back
  /// at.
  void remember(std::span<const float> input);
  /// To be filled with the input that so many more frames need, up to `most_frames`. With a filter for
  /// another rate than the last, it goes on from the same place in the input.
  std::span<float> room_for(Frames frames, const RateFilter& filter);
  void convert(std::span<float> block, const RateFilter& filter);
  /// In place of that, if nobody wants those frames.
  void pass(Frames frames) { given_ += frames; }

 private:
  std::int64_t input_before(Frames output) const { return origin_ + output.count * from_.hertz / to_.hertz; }

  SampleRate from_;
  SampleRate to_ = from_;
  /// The longest reach of any filter.
  std::int64_t history_;
  /// From input frame `first_` up to `end_`.
  std::vector<float> input_;
  std::int64_t first_;
  std::int64_t end_ = 0;
  /// The input frame at which the present rate began, and how many frames it has given since.
  std::int64_t origin_ = 0;
  Frames given_;
};

}  // namespace crosstown::dsp
