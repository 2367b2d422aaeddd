// The envelope, wobbles and filter that a zone gives to a voice. All but the filter are functions of the
// voice's age, so they cannot depend on how its periods are grouped.
#pragma once

#include <limits>

#include "dsp/bus.hpp"
#include "dsp/filter.hpp"
#include "instruments/articulation.hpp"

namespace crosstown::synth {

class Shaper {
 public:
  struct Factors {
    double speed;
    float gain;
  };

  Shaper(const instruments::Motion& motion, SampleRate rate);

  /// The first call counts.
  void let_go(Frames age);
  bool is_let_go(Frames age) const { return age >= let_go_at_; }
  /// From when it is silent for good.
  Frames end() const { return end_; }
  Factors at(Frames age) const;

  bool filters() const { return motion_.cutoff_hertz > 0; }
  /// One period, in place.
  void filter(dsp::Stereo audio, Frames age);

 private:
  static constexpr Frames never{std::numeric_limits<std::int64_t>::max()};

  double in_seconds(Frames age) const {
    return static_cast<double>(age.count) / static_cast<double>(rate_.hertz);
  }
  double sweep_at(Frames age) const;
  double loudness_at(Frames age) const;
  /// On the contour's scale of decibels.
  double level_when_let_go() const;

  instruments::Motion motion_;
  SampleRate rate_;
  Frames let_go_at_ = never;
  Frames end_ = never;
  double tuned_cents_ = std::numeric_limits<double>::infinity();
  dsp::Filter left_;
  dsp::Filter right_;
};

}  // namespace crosstown::synth
