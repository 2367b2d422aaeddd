// An effect that is one gain, which follows the peaks of what it listens to. The copies that carry stems take
// the gain of their leader, so they still sum.
#pragma once

#include <array>

#include "effects/effect.hpp"

namespace crosstown::effects {

class GainCurve : public Effect {
 public:
  void set(std::size_t knob, double value, Frames glide) final { knobs_.set(knob, value, glide); }

  void process(Stereo audio, int frames) final {
    if (leader_ == this) plan(listen(audio), frames);
    for (int at = 0; at < frames; at += period_frames) {
      const float* const edge = &leader_->edges_[at / period_frames];
      if (edge[0] != 1 || edge[1] != 1) dsp::apply_ramp(audio + at, edge[0], edge[1]);
    }
  }

  void skip(int frames) final {
    if (leader_ == this) plan(listen(std::nullopt), frames);
  }

  void reset() final {
    held_ = reduction_ = 0;
    is_fresh_ = true;
  }

  double take_reduction() final { return std::exchange(most_reduction_, 0); }

 protected:
  struct Tuning {
    double attack_seconds;
    double release_seconds;
    /// A peak under this changes nothing, in decibels.
    double onset;
    /// What it adds whatever it hears, in decibels.
    double makeup = 0;
    /// What it takes away even in silence.
    double least_reduction = 0;
  };

  GainCurve(const Site& site, std::size_t knob_count, double scale)
      : knobs_(knob_count),
        leader_(site.leader != nullptr ? static_cast<const GainCurve*>(site.leader) : this),
        period_seconds_(ratio(Frames{period_frames}, Frames{site.rate.hertz})),
        scale_(scale) {}

  /// What it listens to, given its own audio. Empty for silence.
  virtual std::optional<Stereo> listen(std::optional<Stereo> own) = 0;
  virtual Tuning tuning() const = 0;
  /// For a peak so many decibels over the onset.
  virtual double reduction_for(double over) const = 0;

  Slides knobs_;

 private:
  void retune() {
    const auto kept = [&](double time) { return time > 0 ? maths::exp(-period_seconds_ / time) : 0; };
    tuning_ = tuning();
    attack_ = kept(tuning_.attack_seconds);
    release_ = kept(tuning_.release_seconds);
    onset_ = scale_ * maths::decibels_to_gain(tuning_.onset);
  }

  // The deepest cut is held between the peaks of a low note, so that the attack does not depend on its pitch.
  void follow(double wanted) {
    constexpr double negligible = 1e-4;
    held_ = std::max(wanted, maths::blend(wanted, held_, release_));
    if (held_ - wanted < negligible) held_ = wanted;
    reduction_ = held_ - reduction_ > negligible ? maths::blend(held_, reduction_, attack_) : held_;
    most_reduction_ = std::max(most_reduction_, reduction_);
  }

  void plan(std::optional<Stereo> heard, int frames) {
    edges_[0] = gain_;
    for (int at = 0; at < frames; at += period_frames) {
      if (knobs_.advance()) retune();
      const double peak = heard ? dsp::peak_of(*heard + at, period_frames) : 0;
      follow(peak > onset_ ? reduction_for(maths::gain_to_decibels(peak / onset_)) : tuning_.least_reduction);
      if (std::exchange(decibels_, tuning_.makeup - reduction_) != tuning_.makeup - reduction_)
        gain_ = static_cast<float>(maths::decibels_to_gain(decibels_));
      if (std::exchange(is_fresh_, false)) edges_[0] = gain_;
      edges_[at / period_frames + 1] = gain_;
    }
  }

  const GainCurve* leader_;
  double period_seconds_;
  double scale_;
  Tuning tuning_{};
  /// The share of the way that is still to go after a period.
  double attack_ = 0;
  double release_ = 0;
  double onset_ = 0;
  /// In decibels.
  double held_ = 0;
  double reduction_ = 0;
  double most_reduction_ = 0;
  double decibels_ = 0;
  float gain_ = 1;
  bool is_fresh_ = true;
  /// The gain at the start of the block, and at the end of each of its periods.
  std::array<float, max_frames / period_frames + 1> edges_{};
};

inline constexpr Range any_attack{0, 2, "seconds"};
inline constexpr Range any_release{0.01, 5, "seconds"};

}  // namespace crosstown::effects
