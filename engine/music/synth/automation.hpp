// Turns the cues for the whole mix into its controls, period by period.
#pragma once

#include <span>
#include <vector>

#include "dsp/filter.hpp"
#include "dsp/modulation.hpp"
#include "score/cue.hpp"

namespace crosstown::synth {

/// At the end of one control period.
struct MixControls {
  /// A factor on the speed of every voice.
  double bend = 1;
  dsp::FadingFilter::Setting low_pass{};
  dsp::FadingFilter::Setting high_pass{};
  float echo = 0;
  float level = 1;
};

class Automation {
 public:
  using Change = std::variant<score::Effects, score::Bend, score::FadeOut, score::Pause>;

  explicit Automation(SampleRate rate) : rate_(rate) {}

  /// Frames never decrease. Allocates, so that `plan` need not.
  void schedule(Frames at, const Change& change) { scheduled_.emplace_back(at, change); }
  void reserve(int changes) { scheduled_.reserve(changes); }
  bool has_room() const { return scheduled_.size() < scheduled_.capacity(); }
  void plan(Frames start, std::span<MixControls> periods);

 private:
  void apply(Frames at, const Change& change);
  MixControls advance();

  SampleRate rate_;
  std::vector<std::pair<Frames, Change>> scheduled_;
  dsp::PitchSlide low_pass_{score::Effects{}.low_pass_hertz};
  dsp::PitchSlide high_pass_{score::Effects{}.high_pass_hertz};
  dsp::LinearSlide echo_{0};
  dsp::LinearSlide level_{1};
  dsp::LinearSlide bend_cents_{0};
  dsp::LinearSlide presence_{1};
  /// Periods until a pause begins to lift, and how long that takes.
  std::int64_t pause_lifts_in_ = 0;
  Frames pause_fade_;
  /// Periods until the bend turns back, and how long it then takes.
  std::int64_t bend_turns_in_ = 0;
  Frames bend_return_;
  /// The bend, smoothed so that it has no corners.
  double heard_cents_ = 0;
};

}  // namespace crosstown::synth
