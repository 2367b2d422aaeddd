// The envelopes, wobbles and filters that a zone gives to a voice. Each is worked out for the end of each
// control period, so nothing depends on how those are grouped.
#pragma once

#include <limits>
#include <utility>

#include "dsp/modulation.hpp"
#include "dsp/voice_bank.hpp"
#include "instruments/motion.hpp"

namespace crosstown::synth {

class Shaper {
 public:
  /// Where the tunings of its filters go, from this period of the tile on.
  struct Filters {
    dsp::VoiceBank* bank = nullptr;
    int period = 0;
  };

  /// It starts as if it had been sounding for `lead`, and ends when a voice of this gain could not be heard.
  /// `seed` is for a wobble that is random.
  Shaper(const instruments::Motion& motion, double gain, Frames lead, std::uint64_t seed, SampleRate rate);

  /// In place of any time that has not come yet. Empty holds it.
  void let_go(std::optional<Frames> age);
  /// It is far off while it is held.
  Frames let_go_at() const { return let_go_at_ - lead_; }
  bool has_loudness() const { return motion_.loudness.has_value(); }
  /// From when it is silent for good.
  Frames end() const { return end_ - lead_; }
  /// What a controller has made of the same zone. The stages of its envelopes before the release stay.
  void change(instruments::Motion motion, double gain, Frames glide);

  /// Moves on by the periods of the course, each of `frames`, and scales the edges that end them.
  void shape(dsp::Course& course, int frames, Filters filters);
  /// It changes only with `change`.
  bool filters() const { return filters_in_use_ != 0; }
  /// Tells the lane of the stages of its filters.
  void join(dsp::VoiceBank::Lane& lane);

 private:
  using Motion = instruments::Motion;
  using Values = dsp::PerPeriod;
  static constexpr Frames never{std::numeric_limits<std::int64_t>::max()};
  static constexpr int most_stages = dsp::VoiceBank::most_stages / Motion::most_filters;

  /// The instants that are being worked out, and what each source is at them.
  struct Tile {
    int count;
    std::array<double, dsp::periods_per_tile> times;
    std::array<Values, Motion::first_wobble + Motion::most_wobbles> sources;

    /// The first instant after `first` that is not in the stretch.
    int end_of(const instruments::Stretch& stretch, int first) const {
      if (times[count - 1] < stretch.until) return count;
      while (++first < count && times[first] < stretch.until) {
      }
      return first;
    }
  };

  struct Loudness {
    instruments::Stretch level;
    /// Or else it is on the contour's scale of decibels.
    bool is_amplitude;
  };

  double in_seconds(Frames age) const { return static_cast<double>(age.count) * seconds_a_frame_; }
  void take_stock();
  void find_sweeps(Tile& tile) const;
  void find_sources(Tile& tile, double step);
  /// Of the routes to one target. False if there is none, and `sum` is then left as it was.
  bool sum_routes(const Tile& tile, instruments::Target target, int index, Values& sum) const;
  /// As factors, where the routes are in units of which so many make an octave. False if there is no route.
  bool find_factors(const Tile& tile, instruments::Target target, int index, float an_octave,
                    Values& factors) const;
  /// The loudness is a gain, times two to the power of some octaves.
  void find_loudness(const Tile& tile, Values& gains, Values& octaves) const;
  void find_gains(const Tile& tile, Values& gains) const;
  void tune(int filter, int first_stage, const Tile& tile, Filters filters) const;

  Loudness loudness_at(double time) const;
  instruments::Stretch sweep_at(const instruments::Contour& contour, double time) const;
  double wobble_at(int index, double time) const;

  /// How much of the release's time has passed.
  double release_done(double time) const;
  dsp::BandDesign glided(int filter, double time) const;

  SampleRate rate_;
  double seconds_a_frame_;
  // The ages below have the lead in them.
  Frames lead_;
  Frames now_ = lead_;
  /// The share of the scale of loudness that it does not fall through.
  double floor_;
  Frames let_go_at_ = never;
  Frames end_ = never;
  /// The release has gone on at its present speed from here, where so much of it was done.
  Frames releasing_since_ = never;
  double done_before_ = 0;
  /// On the scale on which its release falls.
  double level_when_let_go_ = 0;
  /// A bit for each source and each target that a route has, and for each filter that does something.
  unsigned sources_in_use_ = 0;
  unsigned targets_in_use_ = 0;
  unsigned filters_in_use_ = 0;
  Frames glide_start_;
  Frames glide_end_;
  std::array<std::array<dsp::StageState, most_stages>, Motion::most_filters> states_{};
  Motion motion_;
  std::uint64_t seed_;
  /// In turns, on top of what each wobble's own rate gives.
  std::array<double, Motion::most_wobbles> drifts_{};
  /// The filters glide from these to those of the motion.
  std::array<dsp::BandDesign, Motion::most_filters> glide_from_;
};

}  // namespace crosstown::synth
