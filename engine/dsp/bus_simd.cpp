#include <algorithm>

#include "dsp/bus.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dsp/bus_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace crosstown::dsp::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void add_on_target(const float* source, float* onto, int frames) {
  const hn::CappedTag<float, 16> floats;
  for (int i = 0; i < frames; i += static_cast<int>(hn::Lanes(floats))) {
    hn::StoreU(hn::Add(hn::LoadU(floats, onto + i), hn::LoadU(floats, source + i)), floats, onto + i);
  }
}

}  // namespace crosstown::dsp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crosstown::dsp {

HWY_EXPORT(add_on_target);

void clear(Stereo bus, int frames) {
  std::fill_n(bus.left, frames, 0.0F);
  std::fill_n(bus.right, frames, 0.0F);
}

void add(Stereo source, Stereo onto, int frames) {
  HWY_DYNAMIC_DISPATCH(add_on_target)(source.left, onto.left, frames);
  HWY_DYNAMIC_DISPATCH(add_on_target)(source.right, onto.right, frames);
}

}  // namespace crosstown::dsp
#endif
