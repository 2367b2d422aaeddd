// Fills in the frames that a half-rate signal leaves out. Real-time safe.
#pragma once

namespace crosstown::dsp {

/// How many half-rate samples to either side make one that lies between.
inline constexpr int upsampler_reach = 12;
/// What is under this, in cycles a full-rate frame, comes through with errors 74 dB down or more.
inline constexpr double half_rate_band = 0.195;

/// Adds `frames` frames, a whole number of periods, onto `full`. Frame 0 is `half[0]`.
void add_upsampled(const float* half, float* full, int frames);

}  // namespace crosstown::dsp
