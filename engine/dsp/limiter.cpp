#include "dsp/limiter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace crosstown::dsp {
namespace {

constexpr Micros recovery_time = seconds(0.15);
constexpr int recovery_bits = 24;

}  // namespace

Limiter::Limiter(SampleRate rate) : recovery_((Gain{1} << recovery_bits) / rate.frames(recovery_time).count) {
  recent_.fill(unity);
}

void Limiter::process(Stereo audio, int frames) {
  for (int i = 0; i < frames; ++i) {
    left_[slot_] = audio.left[i];
    right_[slot_] = audio.right[i];
    const float gain = next_gain(std::max(std::abs(audio.left[i]), std::abs(audio.right[i])));
    audio.left[i] = left_[slot_] * gain;
    audio.right[i] = right_[slot_] * gain;
  }
}

// The gain that a peak needs is held for at least a window and then averaged over a window,
// so the average has fully arrived when the delayed peak comes out.
float Limiter::next_gain(float peak) {
  if (peak > ceiling) lowest_now_ = std::min(lowest_now_, static_cast<Gain>(double{ceiling} / peak * unity));
  if (gain_ < unity) gain_ += ((unity - gain_) * recovery_ >> recovery_bits) + 1;
  gain_ = std::min({gain_, lowest_now_, lowest_before_});
  recent_sum_ += gain_ - std::exchange(recent_[slot_], gain_);
  if (++slot_ == window) {
    slot_ = 0;
    lowest_before_ = std::exchange(lowest_now_, unity);
  }
  return static_cast<float>(recent_sum_) * (1.0F / (unity * window));
}

}  // namespace crosstown::dsp
