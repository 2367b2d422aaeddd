// A voice's envelope, vibrato, tremolo and gains, worked out for a tile of control periods at once.
// Each value depends only on its own instant, so it does not matter where tiles are cut.
#pragma once

#include "core/time.hpp"
#include "dsp/segment.hpp"

namespace crosstown::dsp {

/// A slow sine that starts at 0 and rises. Its phase is an integer, so it never drifts.
struct Lfo {
  Lfo(double hertz, SampleRate rate)
      : step(static_cast<std::uint32_t>(nearest_whole(hertz / static_cast<double>(rate.hertz) * 0x1p32))) {}

  /// A frame, in 2^-32 turns.
  std::uint32_t step;
};

/// Everything is given at the first instant. The others follow a period apart.
struct Modulation {
  /// An S-curve that is at 0 where `frames` is, and at 1 from where `frames * per_frame` is.
  struct Fade {
    std::int32_t frames;
    float per_frame;
  };
  struct Slide {
    float target;
    float step;
    std::int32_t steps_left;
  };

  /// It may wrap, as the phases do.
  std::uint32_t age;
  Lfo vibrato;
  Lfo tremolo;
  float tremolo_swing;
  float level;
  /// Its frames count up from the onset.
  Fade rise;
  /// Its frames count down to the end.
  Fade fall;
  Slide left;
  Slide right;
  /// At each instant: the speed before vibrato, and the natural logarithm of the vibrato's widest ratio.
  const float* speeds;
  const float* vibrato_swings;
};

/// Fills the edges that end each period of the course. Real-time safe.
void modulate(const Modulation& modulation, Course& course);

}  // namespace crosstown::dsp
