// A voice's envelope, vibrato, tremolo and gains, worked out for a tile of control periods at a time.
#pragma once

#include <algorithm>
#include <limits>
#include <optional>

#include "core/maths.hpp"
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
  /// They are null if both stay at their steady values, which spares the trip through memory.
  const float* speeds = nullptr;
  const float* vibrato_swings = nullptr;
  float steady_speed = 0;
  float steady_swing = 0;
};

/// Fills the edges that end each period of the course. Real-time safe.
void modulate(const Modulation& modulation, Course& course);

/// One for each period of a tile.
using PerPeriod = std::array<float, periods_per_tile>;
/// Turns the first so many from octaves into factors, to within a float's last bits. They lie within 100 of
/// 0.
void raise_two(PerPeriod& values, int count);

// Fades a voice in and out along S-curves, which leave no corner to click on.

/// Times are the voice's age.
class Envelope {
 public:
  Envelope(Frames fade_in, std::optional<Frames> hold, Frames fade_out)
      : head_start_{fade_in == Frames{} ? 1 : 0}, rise_per_frame_(per_frame(fade_in)) {
    if (hold) release(*hold, fade_out);
  }

  /// Ignored if the voice would be silent by then anyway.
  void release(Frames age, Frames fade) {
    if (age + fade >= end_) return;
    level_ *= maths::ease(std::min(1.0F, static_cast<float>((end_ - age).count) * fall_per_frame_));
    fall_per_frame_ = per_frame(fade);
    end_ = age + fade;
  }

  /// Moves the start of a fade that has not begun, or puts it off.
  void hold_until(std::optional<Frames> age, Frames fade) {
    end_ = Envelope({}, {}, {}).end_;
    fall_per_frame_ = 1;
    if (age) release(*age, fade);
  }

  Modulation::Fade rise(Frames age) const { return {capped(age + head_start_), rise_per_frame_}; }
  Modulation::Fade fall(Frames age) const { return {capped(end_ - age), fall_per_frame_}; }
  /// Less than 1 once a fade has cut into another.
  float level() const { return level_; }
  Frames end() const { return end_; }

 private:
  static constexpr std::int64_t longest_fade = 1 << 29;

  static std::int32_t capped(Frames frames) {
    return static_cast<std::int32_t>(std::min(frames.count, 2 * longest_fade));
  }
  static float per_frame(Frames fade) {
    return 1 / static_cast<float>(std::clamp<std::int64_t>(fade.count, 1, longest_fade));
  }

  /// Puts a voice with no fade at full level on its first frame.
  Frames head_start_;
  Frames end_{std::numeric_limits<std::int64_t>::max()};
  float rise_per_frame_;
  float fall_per_frame_ = 1;
  float level_ = 1;
};

// Values that move to a target, one step a control period.

inline std::int64_t periods_in(Frames length) {
  return std::max<std::int64_t>(1, (length.count + period_frames / 2) / period_frames);
}

/// Moves in equal steps: for gains.
class LinearSlide {
 public:
  explicit LinearSlide(float value) : target_(value) {}

  void move_to(float target, Frames length) {
    const float from = value();
    steps_left_ = periods_in(length);
    step_ = (target - from) / static_cast<float>(steps_left_);
    target_ = target;
  }
  void advance(int steps = 1) { steps_left_ = std::max<std::int64_t>(0, steps_left_ - steps); }
  bool is_moving() const { return steps_left_ > 0; }
  Modulation::Slide rest() const { return {target_, step_, static_cast<std::int32_t>(steps_left_)}; }
  float value() const { return target_ - step_ * static_cast<float>(steps_left_); }

 private:
  float target_;
  float step_ = 0;
  std::int64_t steps_left_ = 0;
};

/// Moves in equal ratios, which the ear takes as an even glide: for playback speed.
class PitchSlide {
 public:
  explicit PitchSlide(double value) : value_(value), target_(value) {}

  void move_to(double target, Frames length) {
    steps_left_ = periods_in(length);
    factor_ = maths::exp2(maths::log2(target / value_) / static_cast<double>(steps_left_));
    target_ = target;
  }
  void advance() {
    if (steps_left_ > 0) value_ = --steps_left_ == 0 ? target_ : value_ * factor_;
  }
  bool is_moving() const { return steps_left_ > 0; }
  Frames time_left() const { return {steps_left_ * period_frames}; }
  double value() const { return value_; }

 private:
  double value_;
  double target_;
  double factor_ = 1;
  std::int64_t steps_left_ = 0;
};

}  // namespace crosstown::dsp
