// One layer's way into the mix: its filters, width, fader and sends.
#pragma once

#include <optional>

#include "dsp/bus.hpp"
#include "dsp/filter.hpp"
#include "dsp/modulation.hpp"
#include "score/cue.hpp"

namespace crosstown::synth {

class Channel {
 public:
  /// Where the channel's sound is added. A stem may be missing.
  struct Outputs {
    dsp::Stereo mix;
    std::optional<dsp::Stereo> stem;
    dsp::Stereo echo;
    dsp::Stereo reverb;
  };

  /// Its voices have the gain of `opening` in them already.
  Channel(const score::BusLevels& opening, SampleRate rate);

  void move_to(const score::BusLevels& levels, Frames length);

  /// Adds `frames` of the layer, from `start` in each buffer. `scratch` holds a period. With no audio, the
  /// filters ring on.
  void mix(std::optional<dsp::Stereo> audio, int start, int frames, const Outputs& outputs,
           dsp::Stereo scratch);
  /// Moves on without a sound.
  void pass(int frames);
  float fader() const { return fader_.value(); }

 private:
  bool is_plain() const;
  void advance();
  void mix_period(dsp::Stereo audio, int at, const Outputs& outputs);

  double opening_gain_;
  dsp::LinearSlide fader_;
  dsp::LinearSlide width_;
  dsp::LinearSlide echo_;
  dsp::LinearSlide reverb_;
  dsp::LinearSlide resonance_;
  dsp::PitchSlide low_hertz_;
  dsp::PitchSlide high_hertz_;
  dsp::FadingFilter low_pass_;
  dsp::FadingFilter high_pass_;
};

}  // namespace crosstown::synth
