// Each filter fades into the signal over its first octave, where it does little. So it costs nothing while it
// is open, and leaves no trace.
#include <utility>

#include "dsp/filter.hpp"
#include "effects/effect.hpp"

namespace crosstown::effects {

namespace {

template <bool IsLowPass>
class FadingFilter final : public Effect {
 public:
  explicit FadingFilter(const Site& site) : rate_(site.rate), left_(1000, rate_), right_(left_) {}

  void set(std::size_t knob, double value, Frames glide) override {
    if (knob == 0) glide_to(hertz_, value, glide);
    if (knob == 1) glide_to(ringing_, value, glide);
  }

  void process(Stereo audio, int frames) override {
    if (!has_tail()) return skip(frames);
    for (int at = 0; at < frames; at += period_frames) filter_period(audio + at);
  }

  void skip(int frames) override {
    ringing_.advance(frames / period_frames);
    for (; frames > 0 && hertz_.is_moving(); frames -= period_frames) hertz_.advance();
  }

  bool has_tail() const override { return hertz_.is_moving() || hertz_.value() != open || now_.depth > 0; }
  void reset() override { now_ = {}; }

 private:
  static constexpr double open = IsLowPass ? audible.high : audible.low;
  static constexpr auto output = IsLowPass ? &dsp::Filter::Outputs::low : &dsp::Filter::Outputs::high;

  struct Setting {
    double hertz = 0;
    double depth = 0;
    double resonance = 0;
  };

  void filter_period(Stereo audio) {
    constexpr double most_ringing = 7;
    skip(period_frames);
    const double hertz = hertz_.value();
    const Setting from =
        std::exchange(now_, {hertz, maths::progress(IsLowPass ? open / hertz : hertz / open, 1, 2),
                             std::numbers::sqrt2 / 2 + most_ringing * ringing_.value() * ringing_.value()});
    if (from.depth == 0 && now_.depth == 0) return;
    if (from.depth == 0) left_ = right_ = dsp::Filter(hertz, rate_, now_.resonance);
    if (from.hertz != hertz || from.resonance != now_.resonance) {
      left_.tune(hertz, rate_, now_.resonance);
      right_.tune_like(left_);
    }
    for (int i = 0; i < period_frames; ++i) {
      const double depth = maths::blend(from.depth, now_.depth, i / double{period_frames});
      audio.left[i] =
          static_cast<float>(maths::blend(audio.left[i], left_.process(audio.left[i]).*output, depth));
      audio.right[i] =
          static_cast<float>(maths::blend(audio.right[i], right_.process(audio.right[i]).*output, depth));
    }
    left_.forget_if_silent();
    right_.forget_if_silent();
  }

  SampleRate rate_;
  dsp::PitchSlide hertz_{open};
  dsp::LinearSlide ringing_{0};
  Setting now_;
  dsp::Filter left_;
  dsp::Filter right_;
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
