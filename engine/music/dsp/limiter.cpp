#include "dsp/limiter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "dsp/segment.hpp"
#include "dsp/sinc.hpp"

namespace crosstown::dsp {
namespace {

constexpr Micros recovery_time = seconds(0.15);
constexpr int recovery_bits = 24;

}  // namespace

Limiter::Limiter(SampleRate rate) : recovery_((Gain{1} << recovery_bits) / rate.frames(recovery_time).count) {
  recent_.fill(unity);
  for (int quarter = 1; quarter <= 3; ++quarter) {
    for (int tap = 0; tap < 2 * reach; ++tap)
      interpolators_[quarter - 1][tap] =
          static_cast<float>(windowed_sinc(tap + 1 - reach - quarter / 4.0, 0.5, reach));
  }
}

void Limiter::process(Stereo audio, float* gains) {
  const Stereo watched = audio + -reach;
  if (recent_sum_ == unity * window &&
      std::max(peak_of(watched, period_frames), peak_of(watched + 1, period_frames)) < harmless) {
    std::fill_n(gains, period_frames, 1.0F);
    slot_ = (slot_ + period_frames) % window;
    return;
  }
  find_true_peaks(watched, gains);
  for (int i = 0; i < period_frames; ++i) gains[i] = next_gain(gains[i]);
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
