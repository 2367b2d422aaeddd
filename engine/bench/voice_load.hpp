// The benchmark's scene: N looped voices, each at its own pitch and with its own envelope, vibrato, tremolo
// and pan, all sounding throughout. docs/performance.md gives it in full.
#pragma once

#include "synth/palette.hpp"

namespace crosstown::bench {

/// Eight one-second tones stand in for the first eight sounds.
synth::Palette voice_load_palette(SampleRate rate);

std::vector<score::Note> voice_load(int voices, Frames length, SampleRate rate);

}  // namespace crosstown::bench
