// Reads the files that a scenario puts in place of built-in sounds.
#pragma once

#include "scenario/reader.hpp"
#include "synth/settings.hpp"

namespace crosstown::scenario {

void read(const Field& field, synth::SoundFiles& files);

}  // namespace crosstown::scenario
