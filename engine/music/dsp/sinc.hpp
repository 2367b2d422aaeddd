// The ideal low-pass, cut to a finite length.
#pragma once

#include "core/maths.hpp"

namespace crosstown::dsp {

/// The tap at `offset` frames from the centre, under a Blackman window that ends at `reach`.
/// `cutoff` is in cycles a frame. The stop band is 74 dB down, and begins 1.4 / `reach` above the cutoff.
inline double windowed_sinc(double offset, double cutoff, double reach) {
  if (offset == 0) return 2 * cutoff;
  const double angle = std::numbers::pi * offset / reach;
  const double window = 0.42 + 0.5 * maths::cos(angle) + 0.08 * maths::cos(2 * angle);
  return window * maths::sin(maths::two_pi * cutoff * offset) / (std::numbers::pi * offset);
}

}  // namespace crosstown::dsp
