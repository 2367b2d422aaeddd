#include <array>

#include "dsp/band.hpp"
#include "effects/effect.hpp"

namespace crosstown::effects {

namespace {

class Equaliser final : public Effect {
 public:
  explicit Equaliser(const Site& site) : rate_(site.rate), response_(shapes.at(site.choice)) {}

  // Hertz and Q move in equal ratios.
  void set(std::size_t knob, double value, Frames glide) override {
    knobs_.set(knob, knob == gain ? value : maths::log2(value), glide);
  }

  void process(Stereo audio, int frames) override {
    for (int at = 0; at < frames; at += period_frames) {
      if (knobs_.advance()) retune(audio + at);
      else band_.process(audio + at, period_frames);
    }
  }

  void skip(int frames) override {
    for (; frames > 0 && knobs_.advance(); frames -= period_frames) tune();
  }

  bool has_tail() const override { return band_.is_ringing(); }

  void reset() override {
    band_ = {};
    is_tuned_ = false;
  }

 private:
  enum Knobs { hertz, gain, q };

  static constexpr std::array shapes{dsp::Response::bell, dsp::Response::low_shelf, dsp::Response::high_shelf,
                                     dsp::Response::high_pass, dsp::Response::low_pass};

  void tune() {
    const auto plain = [&](Knobs knob) { return static_cast<float>(maths::exp2(knobs_[knob])); };
    band_.tune({response_, 2, plain(hertz), plain(q), knobs_[gain]}, rate_);
    is_tuned_ = true;
  }

  // It fades from the old tuning to the new, since a step between them would buzz.
  void retune(Stereo audio) {
    if (!is_tuned_) tune();
    dsp::Band before = band_;
    dsp::copy(audio, as_before_.bus(), period_frames);
    before.process(as_before_.bus(), period_frames);
    tune();
    band_.process(audio, period_frames);
    dsp::blend_from(as_before_.bus(), audio, 0, 1);
  }

  SampleRate rate_;
  dsp::Response response_;
  Slides knobs_{eq.knobs.size()};
  dsp::Band band_;
  bool is_tuned_ = false;
  dsp::StereoBuffer as_before_{period_frames};
};

}  // namespace

const EffectKind eq{
    "eq",
    "One band of an equaliser.",
    {{"hertz", 1000, "The middle of a bell or of a shelf's slope, or the corner of a cut.", audible},
     {"gain",
      0,
      "How far a bell or a shelf lifts or lowers. A cut has no use for it.",
      {-36, 24, "decibels"}},
     {"q", 0.707, "How narrow a bell is, or how much a shelf or a cut rings.", {0.1, 20, "its own"}}},
    make_effect<Equaliser>,
    {"shape",
     "The shape of the band. A cut falls by 12 dB an octave.",
     {"bell", "low_shelf", "high_shelf", "low_cut", "high_cut"}}};

}  // namespace crosstown::effects
