// A two-pole state-variable filter that takes a frame at a time, for building sounds.
#pragma once

#include <cmath>

#include "core/maths.hpp"
#include "core/time.hpp"

namespace crosstown::dsp {

class Filter {
 public:
  struct Outputs {
    double low;
    double band;
    double high;
  };

  /// The default resonance gives a flat pass band.
  Filter(double hertz, SampleRate rate, double resonance = std::numbers::sqrt2 / 2)
      : damping_(1 / resonance) {
    tune(hertz, rate);
  }

  void tune(double hertz, SampleRate rate) {
    const double angle = std::numbers::pi * hertz / static_cast<double>(rate.hertz);
    warp_ = maths::sin(angle) / maths::cos(angle);
    scale_ = 1 / (1 + warp_ * (warp_ + damping_));
  }

  Outputs process(double input) {
    const double high = (input - (damping_ + warp_) * band_state_ - low_state_) * scale_;
    const double band = warp_ * high + band_state_;
    const double low = warp_ * band + low_state_;
    band_state_ = warp_ * high + band;
    low_state_ = warp_ * band + low;
    return {low, band, high};
  }

  /// A dying state would otherwise turn into denormals, which are slow.
  void forget_if_silent() {
    if (std::abs(band_state_) + std::abs(low_state_) < 1e-20) band_state_ = low_state_ = 0;
  }

 private:
  double damping_;
  double warp_ = 0;
  double scale_ = 0;
  double band_state_ = 0;
  double low_state_ = 0;
};

}  // namespace crosstown::dsp
