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

/// One for each of its files. Errors name the scenario's line too.
std::vector<Zone> load_zones(const Instrument& instrument, const Warn& warn);

}  // namespace crosstown::instruments
