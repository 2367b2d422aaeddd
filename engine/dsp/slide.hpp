// Values that move to a target, one step a control period.
#pragma once

#include <algorithm>

#include "core/maths.hpp"
#include "core/time.hpp"
#include "dsp/modulation.hpp"

namespace crosstown::dsp {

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
  double value() const { return value_; }

 private:
  double value_;
  double target_;
  double factor_ = 1;
  std::int64_t steps_left_ = 0;
};

}  // namespace crosstown::dsp
