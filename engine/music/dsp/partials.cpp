#include "dsp/partials.hpp"

#include <algorithm>
#include <cmath>

#include "core/maths.hpp"

namespace crosstown::dsp {
namespace {

/// A decaying sine from its last two values: three operations a frame, and no call to sin.
class Resonator {
 public:
  Resonator(const Partial& partial, SampleRate rate) {
    const double angle = maths::two_pi * partial.hertz / static_cast<double>(rate.hertz);
    const double phase = maths::two_pi * partial.phase_turns;
    const auto decay_frames = static_cast<double>(rate.frames(partial.decay).count);
    const double radius = decay_frames > 0 ? maths::decibels_to_gain(-60 / decay_frames) : 1;
    pull_ = 2 * radius * maths::cos(angle);
    damping_ = radius * radius;
    now_ = partial.gain * maths::sin(phase);
    before_ = partial.gain * maths::sin(phase - angle) / radius;
  }

  double next() {
    const double value = now_;
    now_ = pull_ * now_ - damping_ * before_;
    before_ = value;
    return value;
  }

  bool has_died() const { return std::abs(now_) + std::abs(before_) < 1e-10; }

 private:
  double pull_;
  double damping_;
  double now_;
  double before_;
};

}  // namespace

std::vector<float> sum_partials(std::span<const Partial> partials, Frames length, SampleRate rate) {
  constexpr int frames_between_sweeps = 256;
  std::vector<Resonator> ringing;
  for (const Partial& partial : partials) {
    if (partial.hertz < highest_partial * static_cast<double>(rate.hertz))
      ringing.emplace_back(partial, rate);
  }
  std::vector<float> waveform(length.count);
  for (std::size_t frame = 0; frame < waveform.size(); ++frame) {
    if (frame % frames_between_sweeps == 0)
      std::erase_if(ringing, [](const Resonator& one) { return one.has_died(); });
    double sum = 0;
    for (Resonator& resonator : ringing) sum += resonator.next();
    waveform[frame] = static_cast<float>(sum);
  }
  return waveform;
}

}  // namespace crosstown::dsp
