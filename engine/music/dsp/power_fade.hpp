// A fade that moves a sound's power, and not its gain. Whatever fades out gives up just what another that
// fades in with it takes, so the level of unrelated sounds holds, even if one fade cuts into another.
#pragma once

#include <cmath>

#include "core/maths.hpp"
#include "core/time.hpp"

namespace crosstown::dsp {

/// An S-curve from 0, at `start`, to 1. With no length, it is a step.
inline double eased(Frames frame, Frames start, Frames length) {
  if (frame >= start + length) return 1;
  return frame <= start ? 0 : maths::ease(ratio(frame - start, length));
}

struct PowerFade {
  double from = 1;
  double to = 1;
  Frames start;
  Frames length;

  Frames end() const { return start + length; }
  double power_at(Frames frame) const {
    return frame >= end() ? to : maths::blend(from, to, eased(frame, start, length));
  }
  double gain_at(Frames frame) const { return std::sqrt(power_at(frame)); }

  /// From wherever this one has got to.
  PowerFade turned(Frames now, double power, Frames its_length) const {
    return {power_at(now), power, now, its_length};
  }
};

}  // namespace crosstown::dsp
