// The inner loop: resample a voice, apply its ramped gains and add it to a stereo bus.
// Both functions are real-time safe, and give the same bits on every CPU.
#pragma once

#include <span>

#include "dsp/bus.hpp"
#include "dsp/segment.hpp"

namespace crosstown::dsp {

/// Mixes consecutive whole periods with the widest SIMD that the CPU has.
void mix_periods(const float* coefficients, std::span<const Segment> segments, Stereo bus);

/// The plain definition of the same loop, for any number of frames up to a period.
void mix_frames(const float* coefficients, const Segment& segment, int frames, Stereo bus);

}  // namespace crosstown::dsp
