#include "dsp/partials.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/maths.hpp"
#include "dsp/bus.hpp"

namespace crosstown::dsp {
namespace {

constexpr int stretch_frames = 512;

/// Any stretch of a decaying sine is a mixture of the same two waves, so it takes no call to sin.
class Resonator {
 public:
  Resonator(const Partial& partial, SampleRate rate) {
    const auto decay_frames = static_cast<double>(rate.frames(partial.decay).count);
    const double radius = decay_frames > 0 ? maths::decibels_to_gain(-60 / decay_frames) : 1;
    const Arrow step = arrow_of(radius, partial.hertz / static_cast<double>(rate.hertz));
    for (int frame = 0; frame < stretch_frames; ++frame, turn_ = turned(turn_, step)) {
      const bool is_faint = std::abs(turn_.x) + std::abs(turn_.y) < 1e-15;
      cosine_[frame] = is_faint ? 0 : static_cast<float>(turn_.x);
      sine_[frame] = is_faint ? 0 : static_cast<float>(turn_.y);
    }
    now_ = arrow_of(partial.gain, partial.phase_turns);
  }

  void add_stretch(float* onto) {
    add(cosine_.data(), onto, stretch_frames, static_cast<float>(now_.y));
    add(sine_.data(), onto, stretch_frames, static_cast<float>(now_.x));
    now_ = turned(now_, turn_);
  }

  bool has_died() const { return std::abs(now_.x) + std::abs(now_.y) < 1e-10; }

 private:
  struct Arrow {
    double x;
    double y;
  };

  static Arrow arrow_of(double length, double turns) {
    return {length * maths::cos(maths::two_pi * turns), length * maths::sin(maths::two_pi * turns)};
  }
  static Arrow turned(Arrow a, Arrow by) { return {a.x * by.x - a.y * by.y, a.x * by.y + a.y * by.x}; }

  alignas(64) std::array<float, stretch_frames> cosine_{};
  std::array<float, stretch_frames> sine_{};
  Arrow now_{};
  /// Over one stretch.
  Arrow turn_{1, 0};
};

}  // namespace

std::vector<float> sum_partials(std::span<const Partial> partials, Frames length, SampleRate rate) {
  std::vector<Resonator> resonators;
  resonators.reserve(partials.size());
  for (const Partial& partial : partials) {
    if (partial.hertz < highest_partial * static_cast<double>(rate.hertz))
      resonators.emplace_back(partial, rate);
  }
  std::vector<float> waveform(length.count);
  for (std::int64_t start = 0; start < length.count; start += stretch_frames) {
    alignas(64) std::array<float, stretch_frames> sums{};
    for (Resonator& resonator : resonators) {
      if (!resonator.has_died()) resonator.add_stretch(sums.data());
    }
    std::copy_n(sums.begin(), std::min<std::int64_t>(stretch_frames, length.count - start),
                waveform.begin() + start);
  }
  return waveform;
}

}  // namespace crosstown::dsp
