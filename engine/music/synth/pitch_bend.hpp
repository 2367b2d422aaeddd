// Bends every voice away and back.
#pragma once

#include <span>

#include "core/maths.hpp"
#include "effects/effect.hpp"

namespace crosstown::synth {

/// At the end of one control period.
struct Bent {
  /// A factor on the speed of every voice.
  double bend = 1;
};

class PitchBend final : public effects::Control {
 public:
  explicit PitchBend(SampleRate rate) : rate_(rate) {}

  /// To so many cents and back, within the glide.
  void set(std::size_t /*knob*/, double value, Frames glide) override {
    const Frames away = glide / 3;
    cents_.move_to(static_cast<float>(value), away);
    turns_in_ = dsp::periods_in(away);
    way_back_ = glide - away;
  }

  void plan(std::span<Bent> periods) {
    constexpr double smoothing_seconds = 0.03;
    for (Bent& period : periods) {
      cents_.advance();
      if (turns_in_ > 0 && --turns_in_ == 0) cents_.move_to(0, way_back_);
      heard_cents_ =
          maths::blend(heard_cents_, cents_.value(),
                       dsp::period_frames / (smoothing_seconds * static_cast<double>(rate_.hertz)));
      if (std::abs(heard_cents_) < 1e-3) heard_cents_ = 0;
      period = {heard_cents_ == 0 ? 1 : maths::cents_to_ratio(heard_cents_)};
    }
  }

 private:
  SampleRate rate_;
  dsp::LinearSlide cents_{0};
  /// Periods until it turns back, and how long it then takes.
  std::int64_t turns_in_ = 0;
  Frames way_back_;
  /// Smoothed, so that it has no corners.
  double heard_cents_ = 0;
};

}  // namespace crosstown::synth
