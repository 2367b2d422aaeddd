// Lanes run over the control periods of one voice.
#include "dsp/modulation.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dsp/modulation_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace crosstown::dsp::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, periods_per_tile>;
using Wholes = hn::RebindToSigned<Floats>;
using Phases = hn::RebindToUnsigned<Floats>;
using Vector = hn::Vec<Floats>;
using WholeVector = hn::Vec<Wholes>;

HWY_INLINE Vector all(float value) { return hn::Set(Floats{}, value); }

/// A parabola with one correction is within 0.1% of a sine.
HWY_INLINE Vector sine(Lfo lfo, hn::Vec<Phases> age) {
  const WholeVector phase = hn::BitCast(Wholes{}, hn::Mul(age, hn::Set(Phases{}, lfo.step)));
  const Vector half_turns = hn::Mul(hn::ConvertTo(Floats{}, phase), all(0x1p-31F));
  const Vector parabola = hn::Mul(hn::Mul(all(4), half_turns), hn::Sub(all(1), hn::Abs(half_turns)));
  return hn::Mul(parabola, hn::Add(all(0.775F), hn::Mul(all(0.225F), hn::Abs(parabola))));
}

HWY_INLINE Vector eased(Modulation::Fade fade, WholeVector moved) {
  const WholeVector frames = hn::Max(hn::Add(hn::Set(Wholes{}, fade.frames), moved), hn::Zero(Wholes{}));
  const Vector part = hn::Min(hn::Mul(hn::ConvertTo(Floats{}, frames), all(fade.per_frame)), all(1));
  return hn::Mul(hn::Mul(part, part), hn::Sub(all(3), hn::Add(part, part)));
}

HWY_INLINE Vector slid(Modulation::Slide slide, WholeVector steps) {
  const WholeVector left = hn::Max(hn::Sub(hn::Set(Wholes{}, slide.steps_left), steps), hn::Zero(Wholes{}));
  return hn::Sub(all(slide.target), hn::Mul(all(slide.step), hn::ConvertTo(Floats{}, left)));
}

/// exp(swing) by three terms, within 0.1 cent up to a semitone.
HWY_INLINE Vector bent(Vector speed, Vector swing) {
  return hn::Mul(speed, hn::Add(all(1), hn::Mul(swing, hn::Add(all(1), hn::Mul(swing, all(0.5F))))));
}

void modulate_on_target(const Modulation& voice, Course& course) {
  const Floats floats;
  for (int i = 0; i < course.periods; i += static_cast<int>(hn::Lanes(floats))) {
    const WholeVector steps = hn::ConvertTo(Wholes{}, hn::Load(floats, multiples_of<1>.data() + i));
    const WholeVector frames = hn::Mul(steps, hn::Set(Wholes{}, period_frames));
    const auto age = hn::Add(hn::Set(Phases{}, voice.age), hn::BitCast(Phases{}, frames));

    const bool is_steady = voice.speeds == nullptr;
    const Vector widest = is_steady ? all(voice.steady_swing) : hn::LoadU(floats, voice.vibrato_swings + i);
    const Vector speed = bent(is_steady ? all(voice.steady_speed) : hn::LoadU(floats, voice.speeds + i),
                              hn::Mul(widest, sine(voice.vibrato, age)));
    hn::StoreU(hn::Clamp(speed, all(-max_speed), all(max_speed)), floats, &course.speed[i + 1]);

    const Vector envelope = hn::Mul(eased(voice.rise, frames), eased(voice.fall, hn::Neg(frames)));
    const Vector dip = hn::Mul(all(voice.tremolo_swing), hn::Sub(all(1), sine(voice.tremolo, age)));
    const Vector level = hn::Mul(hn::Mul(all(voice.level), envelope), hn::Sub(all(1), dip));
    hn::StoreU(hn::Mul(level, slid(voice.left, steps)), floats, &course.left[i + 1]);
    hn::StoreU(hn::Mul(level, slid(voice.right, steps)), floats, &course.right[i + 1]);
  }
}

// A float past 2^23 has no fraction, so its last bits are then the nearest whole number.
void raise_two_on_target(PerPeriod& values, int count) {
  constexpr float rounding = 0x1.8p23F;
  const Floats floats;
  for (int i = 0; i < count; i += static_cast<int>(hn::Lanes(floats))) {
    const Vector power = hn::LoadU(floats, &values[i]);
    const Vector shifted = hn::Add(power, all(rounding));
    const Vector x =
        hn::Mul(hn::Sub(power, hn::Sub(shifted, all(rounding))), all(std::numbers::ln2_v<float>));
    const auto line = [&](float start, float slope)
                          HWY_ATTR { return hn::Add(all(start), hn::Mul(x, all(slope))); };
    const Vector square = hn::Mul(x, x);
    const Vector high = hn::Add(line(1.0F / 24, 1.0F / 120), hn::Mul(square, line(1.0F / 720, 1.0F / 5040)));
    const Vector series =
        hn::Add(line(1, 1), hn::Mul(square, hn::Add(line(0.5F, 1.0F / 6), hn::Mul(square, high))));
    const WholeVector octaves =
        hn::ShiftLeft<23>(hn::Add(hn::BitCast(Wholes{}, shifted), hn::Set(Wholes{}, 127)));
    hn::StoreU(hn::Mul(series, hn::BitCast(floats, octaves)), floats, &values[i]);
  }
}

}  // namespace crosstown::dsp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crosstown::dsp {

HWY_EXPORT(modulate_on_target);
HWY_EXPORT(raise_two_on_target);

void raise_two(PerPeriod& values, int count) { HWY_DYNAMIC_DISPATCH(raise_two_on_target)(values, count); }

void modulate(const Modulation& modulation, Course& course) {
  HWY_DYNAMIC_DISPATCH(modulate_on_target)(modulation, course);
}

}  // namespace crosstown::dsp
#endif
