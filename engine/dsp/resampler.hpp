// The inner loop: resample a voice, apply its ramped gains and add it to a stereo bus.
// Both functions are real-time safe, and give the same bits on every CPU.
#pragma once

#include "dsp/bus.hpp"
#include "dsp/segment.hpp"

namespace crosstown::dsp {

/// Mixes whole periods with the widest SIMD that the CPU has. The bus holds only the frames of the stride.
void mix_course(const float* coefficients, const Course& course, Stride stride, Stereo bus);

/// The plain definition of the same loop, for one period. The segment begins `onset` frames into it.
void mix_segment(const float* coefficients, const Segment& segment, int onset, Stride stride, Stereo bus);

}  // namespace crosstown::dsp
