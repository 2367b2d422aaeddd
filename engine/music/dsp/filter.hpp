// A two-pole state-variable filter, which stays stable while its cutoff moves.
#pragma once

#include <cmath>
#include <utility>

#include "core/maths.hpp"
#include "core/time.hpp"
#include "dsp/bus.hpp"
#include "dsp/segment.hpp"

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

  void tune(double hertz, SampleRate rate, double resonance) {
    damping_ = 1 / resonance;
    tune(hertz, rate);
  }

  void tune(double hertz, SampleRate rate) {
    const double angle = std::numbers::pi * hertz / static_cast<double>(rate.hertz);
    warp_ = maths::sin(angle) / maths::cos(angle);
    scale_ = 1 / (1 + warp_ * (warp_ + damping_));
  }

  void tune_like(const Filter& other) {
    damping_ = other.damping_;
    warp_ = other.warp_;
    scale_ = other.scale_;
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

// A stereo filter that fades into the signal as it closes, and costs nothing while it is open.

class FadingFilter {
 public:
  using Output = double Filter::Outputs::*;

  struct Setting {
    double hertz;
    /// 0 leaves the audio exactly as it is.
    double depth;
    double resonance = std::numbers::sqrt2 / 2;
  };

  /// Each fades in over its first octave, where it does little, so that opening it leaves no trace.
  static Setting low_pass_at(double hertz) { return {hertz, maths::progress(20'000 / hertz, 1, 2)}; }
  static Setting high_pass_at(double hertz) { return {hertz, maths::progress(hertz / 20, 1, 2)}; }

  FadingFilter(Output output, SampleRate rate)
      : output_(output), rate_(rate), left_(1000, rate), right_(left_) {}

  bool is_open() const { return setting_.depth == 0; }

  /// One period, in place, ending at this setting.
  void process(Stereo audio, Setting setting) {
    const Setting from = std::exchange(setting_, setting);
    if (from.depth == 0 && setting.depth == 0) return;
    if (from.depth == 0) left_ = right_ = Filter(setting.hertz, rate_, setting.resonance);
    if (from.hertz != setting.hertz || from.resonance != setting.resonance) {
      left_.tune(setting.hertz, rate_, setting.resonance);
      right_.tune(setting.hertz, rate_, setting.resonance);
    }
    for (int i = 0; i < period_frames; ++i) {
      const double depth = maths::blend(from.depth, setting.depth, i / double{period_frames});
      audio.left[i] =
          static_cast<float>(maths::blend(audio.left[i], left_.process(audio.left[i]).*output_, depth));
      audio.right[i] =
          static_cast<float>(maths::blend(audio.right[i], right_.process(audio.right[i]).*output_, depth));
    }
    left_.forget_if_silent();
    right_.forget_if_silent();
  }

 private:
  Output output_;
  SampleRate rate_;
  Filter left_;
  Filter right_;
  Setting setting_{};
};

}  // namespace crosstown::dsp
