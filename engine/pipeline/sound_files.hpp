// Reads the user's recordings.
#pragma once

#include "synth/recording.hpp"
#include "synth/settings.hpp"

namespace crosstown::pipeline {

/// Anything that libsndfile reads. Without a root in the file it is C4. Errors name the file and the cause.
synth::Recording read_recording(const synth::SoundFile& file, const Warn& warn);

/// The built-in palette, with these files in place of their sounds.
synth::Palette palette_with(const synth::SoundFiles& files, const Warn& warn = ignore_warning);

}  // namespace crosstown::pipeline
