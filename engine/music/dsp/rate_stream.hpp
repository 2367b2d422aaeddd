// Converts interleaved stereo to another rate as it plays. It reads a little ahead in place of adding a
// delay, and its samples do not depend on the size of the blocks. Real-time safe once it is built.
//
//   render_into(stream.room_for(frames));
//   stream.convert(block);
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/time.hpp"

namespace crosstown::dsp {

class RateStream {
 public:
  static constexpr Frames most_frames{4096};

  RateStream(SampleRate from, SampleRate to);
  /// To be filled with the input that so many more frames need, up to `most_frames`.
  std::span<float> room_for(Frames frames);
  void convert(std::span<float> block);
  /// In place of that, if nobody wants those frames.
  void pass(Frames frames) { given_ += frames; }
  /// How many frames it has given.
  Frames given() const { return given_; }

 private:
  static constexpr int phases = 256;
  std::int64_t input_before(Frames output) const { return output.count * from_.hertz / to_.hertz; }

  SampleRate from_;
  SampleRate to_;
  int reach_;
  /// A row for each phase, and one more.
  std::vector<float> taps_;
  /// From input frame `first_` up to `end_`.
  std::vector<float> input_;
  std::int64_t first_;
  std::int64_t end_ = 0;
  Frames given_;
};

}  // namespace crosstown::dsp
