#include "core/maths.hpp"
#include "dsp/effects.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dsp/reverb_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "dsp/feedback-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace crosstown::dsp::HWY_NAMESPACE {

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

HWY_INLINE Vector diffused(const Reverb::Taps& taps, int i, Vector value) {
  constexpr float smear = 0.6F;
  for (const DelayLine::Taps& diffuser : taps.diffuser) {
    const Vector delayed = hn::LoadU(Floats{}, diffuser.read + i);
    const Vector fed = hn::Add(value, times(delayed, smear));
    feed(diffuser.write + i, fed);
    value = hn::Sub(delayed, times(fed, smear));
  }
  return value;
}

HWY_INLINE Vector heard(const Reverb::Taps& taps, int line, int i) {
  return times(damped(taps.line[line].read + i), taps.gain[line]);
}

HWY_INLINE void feed_pair(const Reverb::Taps& taps, int line, int i, Vector early, Vector late,
                          Vector input) {
  feed(taps.line[line].write + i, hn::Add(hn::Add(early, late), input));
  feed(taps.line[line + 4].write + i, hn::Sub(hn::Sub(early, late), input));
}

HWY_INLINE void add_onto(float* bus, Vector value) {
  hn::StoreU(hn::Add(hn::LoadU(Floats{}, bus), value), Floats{}, bus);
}

// The lines are named, not in an array, since SVE's vectors have no size.
void reverb_on_target(const Reverb::Taps& taps, Stereo input, Stereo output) {
  for (int i = 0; i < period_frames; i += static_cast<int>(hn::Lanes(Floats{}))) {
    const Vector source = diffused(taps, i, middle_of(input + i));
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
    add_onto(output.left + i, times(hn::Add(b, g), 0.7F));
    add_onto(output.right + i, times(hn::Sub(c, f), 0.7F));
    feed_pair(taps, 0, i, a, e, source);
    feed_pair(taps, 1, i, b, f, source);
    feed_pair(taps, 2, i, c, g, hn::Neg(source));
    feed_pair(taps, 3, i, d, h, source);
  }
}

}  // namespace crosstown::dsp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crosstown::dsp {

HWY_EXPORT(reverb_on_target);

// No two delays share a simple ratio, so their echoes never pile up into a pitch.
Reverb::Reverb(Micros decay, SampleRate rate) {
  for (const double milliseconds : {3.1, 4.9, 8.3, 12.7})
    diffusers_.emplace_back(rate.frames(seconds(milliseconds / 1000)));
  for (const double milliseconds : {31.3, 71.9, 43.7, 88.1, 37.9, 61.3, 52.9, 101.3})
    lines_.emplace_back(rate.frames(seconds(milliseconds / 1000)));
  set_decay(decay, rate);
}

void Reverb::set_decay(Micros decay, SampleRate rate) {
  constexpr double hadamard_gain = 2 * std::numbers::sqrt2;
  for (int index = 0; index < lines; ++index) {
    const double loss = maths::decibels_to_gain(-60 * ratio(lines_[index].delay(), rate.frames(decay)));
    taps_.gain[index] = static_cast<float>(loss / hadamard_gain);
  }
}

void Reverb::process(Stereo input, Stereo output) {
  for (int index = 0; index < diffusers; ++index) taps_.diffuser[index] = diffusers_[index].advance();
  for (int index = 0; index < lines; ++index) taps_.line[index] = lines_[index].advance();
  HWY_DYNAMIC_DISPATCH(reverb_on_target)(taps_, input, output);
}

}  // namespace crosstown::dsp
#endif
