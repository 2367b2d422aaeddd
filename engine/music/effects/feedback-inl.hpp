// What the echo and the reverb share. Highway includes it once for each target, hence the toggled guard.
#if defined(CROSSTOWN_EFFECTS_FEEDBACK) == defined(HWY_TARGET_TOGGLE)
#ifdef CROSSTOWN_EFFECTS_FEEDBACK
#undef CROSSTOWN_EFFECTS_FEEDBACK
#else
#define CROSSTOWN_EFFECTS_FEEDBACK
#endif

#include <hwy/highway.h>

#include "effects/delay_line.hpp"

HWY_BEFORE_NAMESPACE();
namespace crosstown::effects::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 16>;
using Vector = hn::Vec<Floats>;

HWY_INLINE Vector times(Vector value, float factor) { return hn::Mul(value, hn::Set(Floats{}, factor)); }

HWY_INLINE Vector middle_of(Stereo input) {
  return times(hn::Add(hn::LoadU(Floats{}, input.left), hn::LoadU(Floats{}, input.right)), 0.5F);
}

/// A low-pass with no memory of its own, so that lanes stay independent.
HWY_INLINE Vector damped(const float* samples) {
  const Vector sides = hn::Add(hn::LoadU(Floats{}, samples - 1), hn::LoadU(Floats{}, samples + 1));
  return hn::Add(times(hn::LoadU(Floats{}, samples), 0.5F), times(sides, 0.25F));
}

/// A dying tail is cut off before it turns into denormals, which are slow.
HWY_INLINE void feed(float* line, Vector value) {
  hn::StoreU(hn::IfThenZeroElse(hn::Lt(hn::Abs(value), hn::Set(Floats{}, 1e-12F)), value), Floats{}, line);
}

}  // namespace crosstown::effects::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
