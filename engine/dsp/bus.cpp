#include "dsp/bus.hpp"

#include <algorithm>

namespace crosstown::dsp {

void clear(Stereo bus, int frames) {
  std::fill_n(bus.left, frames, 0.0F);
  std::fill_n(bus.right, frames, 0.0F);
}

void add(Stereo source, Stereo onto, int frames) {
  for (int i = 0; i < frames; ++i) {
    onto.left[i] += source.left[i];
    onto.right[i] += source.right[i];
  }
}

}  // namespace crosstown::dsp
