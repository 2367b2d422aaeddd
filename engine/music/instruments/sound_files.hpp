// Reads the user's recordings.
#pragma once

#include "instruments/instrument.hpp"
#include "instruments/recording.hpp"
#include "theory/values.hpp"

namespace crosstown::instruments {

/// Anything that libsndfile reads. Without a root in the file it is C4. Errors name the file and the cause.
Recording read_recording(const SoundFile& file, const Warn& warn);
/// The notes that it plays well. A recording is stretched by up to an octave.
theory::PitchRange reach_of(const Instrument& instrument);

// Files at another rate than `rate` are converted. Errors name the line that asked for the file, too.
Zone load_library_zone(const SoundFile& file, SampleRate rate);
/// One for each of its regions, if each note chooses among them by their roots. Otherwise there are none,
/// since a library's samples load as they are needed.
std::vector<Zone> load_zones(const Instrument& instrument, const Warn& warn, SampleRate rate = {});

}  // namespace crosstown::instruments
