// The envelopes, wobbles and filters that a zone gives to a voice. It moves on a control period at a time, so
// nothing depends on how those are grouped.
#pragma once

#include <limits>
#include <utility>

#include "instruments/motion.hpp"

namespace crosstown::synth {

class Shaper {
 public:
  struct Factors {
    double speed;
    float left;
    float right;
  };

  /// It starts as if it had been sounding for `lead`. `seed` is for a wobble that is random.
  Shaper(const instruments::Motion& motion, Frames lead, std::uint64_t seed, SampleRate rate);

  /// In place of any time that has not come yet. Empty holds it.
  void let_go(std::optional<Frames> age);
  bool is_let_go(Frames age) const { return age + lead_ >= let_go_at_; }
  bool has_loudness() const { return motion_.loudness.has_value(); }
  /// From when it is silent for good.
  Frames end() const { return end_ - lead_; }
  /// What a controller has made of the same zone. The stages of its envelopes before the release stay.
  void change(instruments::Motion motion, Frames glide);

  /// Ages never decrease.
  Factors move_to(Frames age);
  bool filters() const { return has_filters_; }
  /// The period that ends where it has moved to, in place.
  void filter(std::span<float> audio);

 private:
  using Motion = instruments::Motion;
  static constexpr Frames never{std::numeric_limits<std::int64_t>::max()};

  /// What the routes add to one filter.
  struct FilterOffsets {
    float cents = 0;
    float hertz = 0;
    float resonance_decibels = 0;
    float decibels = 0;
  };

  double in_seconds(Frames age) const {
    return static_cast<double>(age.count) / static_cast<double>(rate_.hertz);
  }
  double source_now(int source) const;
  double sweep_now(const instruments::Contour& contour) const;
  double loudness_now() const;
  /// On the scale on which its release falls.
  double level_when_let_go() const;
  /// How much of the release's time has passed.
  double release_done() const;
  void find_end();
  dsp::BandDesign glided(int filter) const;

  Motion motion_;
  SampleRate rate_;
  std::uint64_t seed_;
  bool has_filters_;
  // The ages below have the lead in them.
  Frames lead_;
  Frames now_ = lead_;
  Frames let_go_at_ = never;
  Frames end_ = never;
  /// The release has gone on at its present speed from here, where so much of it was done.
  Frames releasing_since_ = never;
  double done_before_ = 0;
  /// In turns, on top of what each wobble's own rate gives.
  std::array<double, Motion::most_wobbles> drifts_{};
  std::array<FilterOffsets, Motion::most_filters> offsets_{};
  /// The filters glide from these to those of the motion.
  std::array<dsp::BandDesign, Motion::most_filters> glide_from_;
  Frames glide_start_;
  Frames glide_end_;
  std::array<dsp::Band, Motion::most_filters> bands_;
};

}  // namespace crosstown::synth
