// The echo and the reverb, and the delay line that they are made of.
#pragma once

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "core/time.hpp"
#include "dsp/bus.hpp"
#include "dsp/segment.hpp"

namespace crosstown::dsp {

// A delay of at least a control period, read and written a period at a time, so that SIMD can run along time.

class DelayLine {
 public:
  /// One period's view. `read` may also be read one frame to either side, for damping.
  struct Taps {
    const float* read;
    float* write;
  };

  /// It can be read as far back as `longest` too.
  explicit DelayLine(Frames delay, Frames longest = {})
      : delay_(std::max<std::int64_t>(delay.count, period_frames + 1)),
        size_(round_up(Frames{std::max(delay_, longest.count) + 1}, Frames{period_frames}).count +
              period_frames),
        samples_(size_ + mirrored) {}

  Frames delay() const { return {delay_}; }

  /// Moves on by a period, which the caller must write in full.
  Taps advance() {
    // The start is repeated past the end, so that no read has to wrap.
    if (head_ < mirrored) std::copy_n(&samples_[head_], period_frames, &samples_[size_ + head_]);
    head_ = head_ + period_frames == size_ ? 0 : head_ + period_frames;
    return {read(delay()), &samples_[head_]};
  }

  /// The same period, from another distance.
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

// An echo that bounces from left to right, a little duller each time.

class Echo {
 public:
  Echo(Frames delay, float feedback, Frames longest = {})
      : left_(delay, longest),
        right_(delay, longest),
        longest_(std::max(longest, left_.delay())),
        feedback_(feedback),
        delay_(left_.delay()),
        from_(delay_),
        wanted_(delay_) {}

  void set_feedback(float feedback) { feedback_ = feedback; }

  /// Crosses over to the new time, so no pitch bends. One past the longest is halved, which keeps it on the
  /// grid.
  void set_delay(Frames delay) {
    while (delay > longest_) delay = delay / 2;
    wanted_ = std::max(delay, Frames{period_frames + 1});
  }

  /// Writes one period of repeats to `output`. The input is taken at a gain that moves between the two given.
  void process(Stereo input, float gain_from, float gain_to, Stereo output);

 private:
  static constexpr int crossing_periods = 32;
  using Crossed = std::array<float, period_frames + 2>;

  DelayLine::Taps advance(DelayLine& line, Crossed& crossed) const;

  DelayLine left_;
  DelayLine right_;
  Frames longest_;
  float feedback_;
  Frames delay_;
  Frames from_;
  Frames wanted_;
  int periods_crossed_ = crossing_periods;
};

// A gentle stereo room: four all-passes smear the input, and eight delays feed each other through a Hadamard
// matrix.

class Reverb {
 public:
  static constexpr int diffusers = 4;
  static constexpr int lines = 8;

  /// `decay` is the time to fall by 60 dB. Highs go sooner.
  Reverb(Micros decay, SampleRate rate);

  void set_decay(Micros decay, SampleRate rate);

  /// Adds one period to `output`.
  void process(Stereo input, Stereo output);

  struct Taps {
    std::array<DelayLine::Taps, diffusers> diffuser;
    std::array<DelayLine::Taps, lines> line;
    std::array<float, lines> gain;
  };

 private:
  std::vector<DelayLine> diffusers_;
  std::vector<DelayLine> lines_;
  Taps taps_{};
};

}  // namespace crosstown::dsp
