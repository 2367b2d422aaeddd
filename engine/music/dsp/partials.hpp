// Additive synthesis, for building sounds: a sum of sines that each decay at their own rate.
#pragma once

#include <span>
#include <vector>

#include "core/time.hpp"

namespace crosstown::dsp {

struct Partial {
  double hertz;
  double gain;
  /// The time to fall by 60 dB, or zero to sustain.
  Micros decay;
  double phase_turns = 0;
};

/// In cycles a frame. Higher partials are left out.
inline constexpr double highest_partial = 0.35;

std::vector<float> sum_partials(std::span<const Partial> partials, Frames length, SampleRate rate);

}  // namespace crosstown::dsp
