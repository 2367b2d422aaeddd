// Reads the user's recordings.
#pragma once

#include "instruments/instrument.hpp"
#include "instruments/recording.hpp"
#include "theory/values.hpp"

namespace crosstown::instruments {

/// Any format that `AudioReader` reads. Without a root in the file it is C4. Errors name the file and the
/// cause. One that is longer than `most_held` may be streamed.
Recording read_recording(const SoundFile& file, const Warn& warn, Frames most_held);
/// The notes that it plays well. A recording is stretched by up to an octave.
theory::PitchRange reach_of(const Instrument& instrument);

using SharedCache = std::shared_ptr<dsp::PageCache>;

// Files at another rate than `rate` are converted, and long ones are streamed through the cache. Errors name
// the line that asked for the file, too.
Zone load_library_zone(const SoundFile& file, SampleRate rate, const SharedCache& cache);
/// One for each of its regions, if each note chooses among them by their roots. Otherwise there are none,
/// since a library's samples load as they are needed.
std::vector<Zone> load_zones(const Instrument& instrument, const Warn& warn, SampleRate rate = {},
                             const SharedCache& cache = std::make_shared<dsp::PageCache>(SampleRate{}));

}  // namespace crosstown::instruments
