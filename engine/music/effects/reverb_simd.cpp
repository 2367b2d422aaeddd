// A gentle stereo room: four all-passes smear the input, and eight delays feed each other through a Hadamard
// matrix. Highs go sooner.
#include "core/maths.hpp"
#include "effects/delay_line.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/reverb_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "effects/feedback-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace crosstown::effects::HWY_NAMESPACE {

HWY_INLINE void butterfly(Vector& a, Vector& b) {
  const Vector sum = hn::Add(a, b);
  b = hn::Sub(a, b);
  a = sum;
}

HWY_INLINE void hadamard(Vector& a, Vector& b, Vector& c, Vector& d) {
  butterfly(a, b);
  butterfly(c, d);
  butterfly(a, c);
  butterfly(b, d);
}

HWY_INLINE Vector diffused(const NetworkTaps& taps, int i, Vector value) {
  constexpr float smear = 0.6F;
  for (const DelayLine::Taps& diffuser : taps.diffuser) {
    const Vector delayed = hn::LoadU(Floats{}, diffuser.read + i);
    const Vector fed = hn::Add(value, times(delayed, smear));
    feed(diffuser.write + i, fed);
    value = hn::Sub(delayed, times(fed, smear));
  }
  return value;
}

HWY_INLINE Vector heard(const NetworkTaps& taps, int line, int i) {
  return times(damped(taps.line[line].read + i), taps.gain[line]);
}

HWY_INLINE void feed_pair(const NetworkTaps& taps, int line, int i, Vector early, Vector late, Vector input) {
  feed(taps.line[line].write + i, hn::Add(hn::Add(early, late), input));
  feed(taps.line[line + 4].write + i, hn::Sub(hn::Sub(early, late), input));
}

// The lines are named, not in an array, since SVE's vectors have no size.
void reverb_on_target(const NetworkTaps& taps, Stereo audio) {
  for (int i = 0; i < period_frames; i += static_cast<int>(hn::Lanes(Floats{}))) {
    const Vector source = diffused(taps, i, middle_of(audio + i));
    Vector a = heard(taps, 0, i);
    Vector b = heard(taps, 1, i);
    Vector c = heard(taps, 2, i);
    Vector d = heard(taps, 3, i);
    Vector e = heard(taps, 4, i);
    Vector f = heard(taps, 5, i);
    Vector g = heard(taps, 6, i);
    Vector h = heard(taps, 7, i);
    hadamard(a, b, c, d);
    hadamard(e, f, g, h);
    hn::StoreU(times(hn::Add(b, g), 0.7F), Floats{}, audio.left + i);
    hn::StoreU(times(hn::Sub(c, f), 0.7F), Floats{}, audio.right + i);
    feed_pair(taps, 0, i, a, e, source);
    feed_pair(taps, 1, i, b, f, source);
    feed_pair(taps, 2, i, c, g, hn::Neg(source));
    feed_pair(taps, 3, i, d, h, source);
  }
}

}  // namespace crosstown::effects::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crosstown::effects {

HWY_EXPORT(reverb_on_target);

namespace {

class Reverb final : public Effect {
 public:
  // No two delays share a simple ratio, so their echoes never pile up into a pitch.
  explicit Reverb(SampleRate rate) : rate_(rate) {
    for (const double milliseconds : {3.1, 4.9, 8.3, 12.7})
      diffusers_.emplace_back(rate.frames(seconds(milliseconds / 1000)));
    for (const double milliseconds : {31.3, 71.9, 43.7, 88.1, 37.9, 61.3, 52.9, 101.3})
      lines_.emplace_back(rate.frames(seconds(milliseconds / 1000)));
  }

  void set(std::size_t /*knob*/, double value, Frames glide) override { glide_to(decay_, value, glide); }

  void process(Stereo audio, int frames) override {
    for (int at = 0; at < frames; at += period_frames) {
      decay_.advance();
      if (std::exchange(heard_decay_, decay_.value()) != decay_.value()) set_gains();
      std::ranges::transform(diffusers_, taps_.diffuser.begin(), &DelayLine::advance);
      std::ranges::transform(lines_, taps_.line.begin(), &DelayLine::advance);
      HWY_DYNAMIC_DISPATCH(reverb_on_target)(taps_, audio + at);
    }
  }

  void skip(int frames) override {
    for (; frames > 0 && decay_.is_moving(); frames -= period_frames) decay_.advance();
  }

  bool has_tail() const override { return heard_decay_ > 0; }

 private:
  void set_gains() {
    constexpr double hadamard_gain = 2 * std::numbers::sqrt2;
    const Frames decay = rate_.frames(seconds(heard_decay_));
    for (std::size_t index = 0; index < lines_.size(); ++index)
      taps_.gain[index] = static_cast<float>(
          maths::decibels_to_gain(-60 * ratio(lines_[index].delay(), decay)) / hadamard_gain);
  }

  SampleRate rate_;
  dsp::PitchSlide decay_{1};
  double heard_decay_ = 0;
  std::vector<DelayLine> diffusers_;
  std::vector<DelayLine> lines_;
  NetworkTaps taps_{};
};

}  // namespace

std::unique_ptr<Effect> make_reverb(SampleRate rate) { return std::make_unique<Reverb>(rate); }

}  // namespace crosstown::effects
#endif
