// Finds how high a sound reaches, by dropping every second sample for as long as they can be put back.
#pragma once

#include <vector>

namespace crosstown::dsp {

/// A cut into a sound spreads over every band, unless a fade at least this long hides it.
inline constexpr int gentle_fade_frames = 256;

/// In cycles a frame: 0.5, or the half-rate band, or a half or a quarter of that. At no moment is anything
/// above it within 66 dB of the peak. The sound is taken to have silence on both sides.
double bandwidth_of(std::vector<float> waveform);

}  // namespace crosstown::dsp
