// The inner loop: resample a voice, apply its ramped gains and add it to a stereo bus.
// Both functions are real-time safe, and give the same bits on every CPU.
#pragma once

#include "dsp/bus.hpp"
#include "dsp/segment.hpp"

namespace crosstown::dsp {

// Fills in the frames that a half-rate signal leaves out. Real-time safe.

/// How many half-rate samples to either side make one that lies between.
inline constexpr int upsampler_reach = 12;
/// What is under this, in cycles a full-rate frame, comes through with errors 74 dB down or more.
inline constexpr double half_rate_band = 0.195;

/// Adds `frames` frames, a whole number of periods, onto `full`. Frame 0 is `half[0]`.
void add_upsampled(const float* half, float* full, int frames);

/// Mixes whole periods with the widest SIMD that the CPU has. The bus holds only the frames of the stride.
void mix_course(const float* coefficients, const Course& course, Periods periods, Stride stride, Stereo bus);

/// The same at the full rate and with no gains, in place of what `samples` held.
void resample_course(const float* coefficients, const Course& course, Periods periods, float* samples);

/// The plain definition of the same loop, for one period. The segment begins `onset` frames into it.
void mix_segment(const float* coefficients, const Segment& segment, int onset, Stride stride, Stereo bus);
/// It is silent before the onset.
void resample_segment(const float* coefficients, const Segment& segment, int onset, float* samples);

}  // namespace crosstown::dsp
