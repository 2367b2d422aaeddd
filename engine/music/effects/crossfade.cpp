#include "dsp/power_fade.hpp"
#include "effects/effect.hpp"

namespace crosstown::effects {

namespace {

class Crossfade final : public Effect {
 public:
  // A jump is spread over one period, so that it makes no click.
  void set(std::size_t /*knob*/, double value, Frames glide) override {
    fade_ = fade_.turned(now_, value, glide);
  }

  void process(Stereo audio, int frames) override {
    for (int start = 0; start < frames; start += period_frames) {
      if (gain_ == 1 && fade_.to == 1 && now_ >= fade_.end()) return skip(frames - start);
      const float from = gain_;
      skip(period_frames);
      const Ramp gain{start, period_frames, from, gain_};
      for (int i = 0; i < period_frames; ++i) {
        audio.left[start + i] *= gain[i];
        audio.right[start + i] *= gain[i];
      }
    }
  }

  void skip(int frames) override {
    now_ += Frames{frames};
    gain_ = static_cast<float>(fade_.gain_at(now_));
  }

 private:
  dsp::PowerFade fade_;
  Frames now_;
  float gain_ = 1;
};

}  // namespace

std::unique_ptr<Effect> make_crossfade() { return std::make_unique<Crossfade>(); }

}  // namespace crosstown::effects
