// The way out for the mix or one stem: the filters, the wait for the limiter, and its gain. All of it is
// linear or shared, so the stems sum to the mix.
#pragma once

#include "dsp/limiter.hpp"
#include "synth/automation.hpp"

namespace crosstown::synth {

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

}  // namespace crosstown::synth
