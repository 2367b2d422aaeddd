// Converts a recording to another rate, as it loads. It gives the same bits on every machine.
#pragma once

#include <span>
#include <vector>

#include "core/time.hpp"

namespace crosstown::dsp {

/// What is under 41% of the lower rate is kept, and no false tone is louder than -90 dB.
std::vector<float> convert_rate(std::span<const float> waveform, SampleRate from, SampleRate to);

/// How many frames of the lower rate, to either side, make one frame.
inline constexpr int conversion_reach = 40;

}  // namespace crosstown::dsp
