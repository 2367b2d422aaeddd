// Stereo buffers, a channel at a time.
#pragma once

#include <cstdint>

namespace crosstown::dsp {

struct Stereo {
  float* left;
  float* right;

  Stereo operator+(std::int64_t frames) const { return {left + frames, right + frames}; }
};

void clear(Stereo bus, int frames);

/// `frames` is a whole number of control periods.
void add(Stereo source, Stereo onto, int frames);

}  // namespace crosstown::dsp
