// Sums the layers' buses, adds echo and reverb, and limits the result. Real-time safe once it is built.
//
//   mixer.begin(frames);
//   ... mixer.add(layer, bus) for each bus, in a fixed order ...
//   mixer.finish(controls);
#pragma once

#include "dsp/effects.hpp"
#include "dsp/limiter.hpp"
#include "score/mix.hpp"
#include "synth/automation.hpp"

namespace crosstown::synth {

// The way out for the mix or one stem: the filters, the wait for the limiter, and its gain. All of it is
// linear or shared, so the stems sum to the mix.

class Strip {
 public:
  Strip(int max_frames, SampleRate rate)
      : low_pass_(&dsp::Filter::Outputs::low, rate),
        high_pass_(&dsp::Filter::Outputs::high, rate),
        waiting_(dsp::Limiter::latency.count + max_frames),
        output_(max_frames) {}

  dsp::Stereo input() { return waiting_.bus() + dsp::Limiter::latency.count; }
  dsp::Stereo output() { return output_.bus(); }

  void filter(std::span<const MixControls> periods) {
    dsp::Stereo audio = input();
    for (const MixControls& controls : periods) {
      low_pass_.process(audio, controls.low_pass);
      high_pass_.process(audio, controls.high_pass);
      audio = audio + dsp::period_frames;
    }
  }

  void finish(const float* gains, int frames) {
    const dsp::Stereo audio = waiting_.bus();
    dsp::apply_gains(audio, gains, output(), frames);
    for (float* channel : {audio.left, audio.right})
      std::copy(channel + frames, channel + frames + dsp::Limiter::latency.count, channel);
  }

 private:
  dsp::FadingFilter low_pass_;
  dsp::FadingFilter high_pass_;
  dsp::StereoBuffer waiting_;
  dsp::StereoBuffer output_;
};

/// The mix, a stem for each layer, and then the effect returns.
std::vector<std::string> track_names(const score::MixSettings& mix);

struct Setup {
  score::MixSettings mix;
  Tempo tempo;
  SampleRate rate;
  bool has_stems = false;
};

class Mixer {
 public:
  Mixer(const Setup& setup, int max_frames);

  /// With the master gain, mutes and solos. It is applied to each voice, where it costs nothing.
  double gain_of(const score::Layer& layer) const;
  /// How long until the effects and the limiter have forgotten a sound, to well under -90 dBFS.
  Frames memory() const;

  void begin(int frames);
  void add(const score::Layer& layer, dsp::Stereo bus);
  void finish(std::span<const MixControls> periods);

  /// Each track is the limiter's latency late.
  dsp::Stereo output(std::size_t track) { return strips_[track].output(); }

 private:
  void add_returns(std::span<const MixControls> periods);
  void work_out_gains(std::span<const MixControls> periods);

  Setup setup_;
  bool has_effects_;
  Frames echo_delay_;
  dsp::Echo echo_;
  dsp::Reverb reverb_;
  dsp::Limiter limiter_;
  dsp::StereoBuffer echo_send_;
  dsp::StereoBuffer reverb_send_;
  dsp::StereoBuffer returns_;
  std::vector<Strip> strips_;
  std::vector<float> gains_;
  float echo_level_ = 0;
  float level_ = 1;
  int frames_ = 0;
};

}  // namespace crosstown::synth
