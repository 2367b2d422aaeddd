#include "dsp/sinc.hpp"
#include "effects/limiter.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/limiter_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <algorithm>
#include <utility>

HWY_BEFORE_NAMESPACE();
namespace crosstown::effects::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 16>;

// The peaks between samples. Lanes run along time, and each sums its taps in one order.
HWY_INLINE hn::Vec<Floats> peak_from(const Limiter::Interpolators& interpolators, const float* samples) {
  const Floats floats;
  const auto peak = hn::Max(hn::Abs(hn::LoadU(floats, samples)), hn::Abs(hn::LoadU(floats, samples + 1)));
  const auto is_harmless = hn::Lt(peak, hn::Set(floats, Limiter::harmless));
  if (hn::AllTrue(floats, is_harmless)) return peak;
  auto quarter = hn::Zero(floats);
  auto half = quarter;
  auto three_quarters = quarter;
  for (int tap = 0; tap < 2 * Limiter::reach; ++tap) {
    const auto sample = hn::LoadU(floats, samples + tap + 1 - Limiter::reach);
    quarter = hn::Add(quarter, hn::Mul(hn::Set(floats, interpolators[0][tap]), sample));
    half = hn::Add(half, hn::Mul(hn::Set(floats, interpolators[1][tap]), sample));
    three_quarters = hn::Add(three_quarters, hn::Mul(hn::Set(floats, interpolators[2][tap]), sample));
  }
  return hn::IfThenElse(
      is_harmless, peak,
      hn::Max(hn::Max(peak, hn::Abs(quarter)), hn::Max(hn::Abs(half), hn::Abs(three_quarters))));
}

void true_peaks_on_target(const Limiter::Interpolators& interpolators, Stereo audio, float* peaks) {
  const Floats floats;
  for (int i = 0; i < period_frames; i += static_cast<int>(hn::Lanes(floats)))
    hn::StoreU(hn::Max(peak_from(interpolators, audio.left + i), peak_from(interpolators, audio.right + i)),
               floats, peaks + i);
}

}  // namespace crosstown::effects::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crosstown::effects {

HWY_EXPORT(true_peaks_on_target);

namespace {

constexpr Micros recovery_time = seconds(0.15);
constexpr int recovery_bits = 24;

}  // namespace

Limiter::Limiter(SampleRate rate, const Limiter* leader)
    : leader_(leader), recovery_((Gain{1} << recovery_bits) / rate.frames(recovery_time).count) {
  recent_.fill(unity);
  for (int quarter = 1; quarter <= 3; ++quarter) {
    for (int tap = 0; tap < 2 * reach; ++tap)
      interpolators_[quarter - 1][tap] =
          static_cast<float>(dsp::windowed_sinc(tap + 1 - reach - quarter / 4.0, 0.5, reach));
  }
}

void Limiter::set(std::size_t knob, double value, Frames glide) {
  (knob == level ? level_ : presence_).move_to(static_cast<float>(value), glide);
  if (knob == pause) lifts_in_ = dsp::periods_in((lift_ = glide) * 2);
}

void Limiter::skip(int frames) {
  for (; frames > 0; frames -= period_frames) {
    level_.advance();
    presence_.advance();
    if (lifts_in_ > 0 && --lifts_in_ == 0) presence_.move_to(1, lift_);
  }
  fade_ = maths::ease(level_.value()) * maths::ease(presence_.value());
}

void Limiter::process(Stereo audio, int frames) {
  const Stereo waiting = waiting_.bus();
  std::copy_n(audio.left, frames, waiting.left + latency.count);
  std::copy_n(audio.right, frames, waiting.right + latency.count);
  for (int at = 0; leader_ == nullptr && at < frames; at += period_frames) {
    work_out_gains(waiting + latency.count + at, &gains_[at]);
    const float from = fade_;
    skip(period_frames);
    const Ramp fade{at, period_frames, from, fade_};
    for (int i = 0; !fade.stays_at(1) && i < period_frames; ++i) gains_[at + i] *= fade[i];
  }
  dsp::apply_gains(waiting, gains().data(), audio, frames);
  for (float* channel : {waiting.left, waiting.right})
    std::copy(channel + frames, channel + frames + latency.count, channel);
}

double Limiter::take_reduction() {
  const Gain least = std::max<Gain>(1, std::exchange(least_gain_, unity));
  return maths::gain_to_decibels(double{unity} / static_cast<double>(least));
}

void Limiter::work_out_gains(Stereo audio, float* gains) {
  const Stereo watched = audio + -reach;
  if (recent_sum_ == unity * window &&
      std::max(peak_of(watched, period_frames), peak_of(watched + 1, period_frames)) < harmless) {
    std::fill_n(gains, period_frames, 1.0F);
    slot_ = (slot_ + period_frames) % window;
    return;
  }
  HWY_DYNAMIC_DISPATCH(true_peaks_on_target)(interpolators_, watched, gains);
  for (int i = 0; i < period_frames; ++i) gains[i] = next_gain(gains[i]);
}

// The gain that a peak needs is held for at least a window and then averaged over a window,
// so the average has fully arrived when the delayed peak comes out.
float Limiter::next_gain(float peak) {
  if (peak > ceiling) lowest_now_ = std::min(lowest_now_, static_cast<Gain>(double{ceiling} / peak * unity));
  if (gain_ < unity) gain_ += ((unity - gain_) * recovery_ >> recovery_bits) + 1;
  gain_ = std::min({gain_, lowest_now_, lowest_before_});
  least_gain_ = std::min(least_gain_, gain_);
  recent_sum_ += gain_ - std::exchange(recent_[slot_], gain_);
  if (++slot_ == window) {
    slot_ = 0;
    lowest_before_ = std::exchange(lowest_now_, unity);
  }
  return static_cast<float>(recent_sum_) * (1.0F / (unity * window));
}

}  // namespace crosstown::effects
#endif
