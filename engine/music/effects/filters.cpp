// Each filter fades into the signal over its first octave, where it does little. So it costs nothing while it
// is open, and leaves no trace.
#include <utility>

#include "dsp/band.hpp"
#include "effects/effect.hpp"

namespace crosstown::effects {

namespace {

template <bool IsLowPass>
class FadingFilter final : public Effect {
 public:
  explicit FadingFilter(const Site& site) : rate_(site.rate) {}

  void set(std::size_t knob, double value, Frames glide) override {
    if (knob == 0) glide_to(hertz_, value, glide);
    if (knob == 1) glide_to(ringing_, value, glide);
  }

  void process(Stereo audio, int frames) override {
    if (!is_closed()) return skip(frames);
    for (int at = 0; at < frames; at += period_frames) filter_period(audio + at);
  }

  void skip(int frames) override {
    ringing_.advance(frames / period_frames);
    for (; frames > 0 && hertz_.is_moving(); frames -= period_frames) hertz_.advance();
  }

  bool has_tail() const override {
    return hertz_.is_moving() || depth_ != wanted_depth() || (depth_ > 0 && band_.is_ringing());
  }
  void reset() override { depth_ = 0; }

 private:
  static constexpr double open = IsLowPass ? audible.high : audible.low;

  bool is_closed() const { return hertz_.is_moving() || hertz_.value() != open || depth_ > 0; }
  float wanted_depth() const {
    return static_cast<float>(
        maths::progress(IsLowPass ? open / hertz_.value() : hertz_.value() / open, 1, 2));
  }

  void filter_period(Stereo audio) {
    constexpr double most_ringing = 7;
    skip(period_frames);
    const double hertz = hertz_.value();
    const float from = std::exchange(depth_, wanted_depth());
    if (from == 0 && depth_ == 0) return;
    if (from == 0) band_ = {};
    const double resonance = std::numbers::sqrt2 / 2 + most_ringing * ringing_.value() * ringing_.value();
    band_.tune({IsLowPass ? dsp::Response::low_pass : dsp::Response::high_pass, 2, static_cast<float>(hertz),
                static_cast<float>(resonance)},
               rate_);
    if (from == 1 && depth_ == 1) return band_.process(audio, period_frames);
    dsp::copy(audio, dry_.bus(), period_frames);
    band_.process(audio, period_frames);
    dsp::blend_from(dry_.bus(), audio, from, depth_);
  }

  SampleRate rate_;
  dsp::PitchSlide hertz_{open};
  dsp::LinearSlide ringing_{0};
  float depth_ = 0;
  dsp::Band band_;
  dsp::StereoBuffer dry_{period_frames};
};

}  // namespace

const EffectKind low_pass{"low_pass",
                          "Cuts the highs by 12 dB an octave.",
                          {{"hertz", audible.high, "The cutoff. 20000 is open.", audible},
                           {"resonance", 0, "How much it rings at the cutoff.", any_share}},
                          make_effect<FadingFilter<true>>};
const EffectKind high_pass{"high_pass",
                           "Cuts the lows by 12 dB an octave.",
                           {{"hertz", audible.low, "The cutoff. 20 is open.", audible}},
                           make_effect<FadingFilter<false>>};

}  // namespace crosstown::effects
