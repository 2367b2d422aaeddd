#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "effects/effect.hpp"

namespace crosstown::effects {

// A delay of at least a control period, read and written a period at a time, so that SIMD can run along time.

class DelayLine {
 public:
  /// One period's view. `read` may also be read one frame to either side, for damping.
  struct Taps {
    const float* read;
    float* write;
  };

  explicit DelayLine(Frames delay)
      : delay_(std::max<std::int64_t>(delay.count, period_frames + 1)),
        size_(round_up(Frames{delay_ + 1}, Frames{period_frames}).count + period_frames),
        samples_(size_ + mirrored) {}

  Frames delay() const { return {delay_}; }

  /// Moves on by a period, which the caller must write in full.
  Taps advance() {
    // The start is repeated past the end, so that no read has to wrap.
    if (head_ < mirrored) std::copy_n(&samples_[head_], period_frames, &samples_[size_ + head_]);
    head_ = head_ + period_frames == size_ ? 0 : head_ + period_frames;
    return {read(delay()), &samples_[head_]};
  }

  /// The same period, from a shorter distance.
  const float* read(Frames delay) const {
    const std::int64_t first = head_ - delay.count - 1;
    return &samples_[(first < 0 ? first + size_ : first) + 1];
  }

 private:
  static constexpr std::int64_t mirrored = 2 * period_frames;

  std::int64_t delay_;
  std::int64_t size_;
  std::vector<float> samples_;
  std::int64_t head_ = 0;
};

/// One period's view of the reverb's lines.
struct NetworkTaps {
  std::array<DelayLine::Taps, 4> diffuser;
  std::array<DelayLine::Taps, 8> line;
  std::array<float, 8> gain;
};

}  // namespace crosstown::effects
