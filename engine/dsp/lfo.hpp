// A slow sine for vibrato and tremolo. Its phase is an integer, so it never drifts.
#pragma once

#include <cmath>
#include <cstdint>

#include "core/time.hpp"

namespace crosstown::dsp {

class Lfo {
 public:
  Lfo(double hertz, SampleRate rate)
      : step_(static_cast<std::uint32_t>(nearest_whole(hertz / static_cast<double>(rate.hertz) * 0x1p32))) {}

  /// Starts at 0 and rises. A parabola with one correction is within 0.1% of a sine.
  float at(Frames age) const {
    const auto phase = static_cast<std::int32_t>(step_ * static_cast<std::uint32_t>(age.count));
    const float half_turns = static_cast<float>(phase) * 0x1p-31F;
    const float parabola = 4 * half_turns * (1 - std::abs(half_turns));
    return parabola * (0.775F + 0.225F * std::abs(parabola));
  }

 private:
  std::uint32_t step_;
};

}  // namespace crosstown::dsp
