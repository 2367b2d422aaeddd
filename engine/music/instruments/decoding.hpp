// Turns a sound file, or a sample of a SoundFont, into channels. A long one is read again as it is needed.
#pragma once

#include "instruments/instrument.hpp"
#include "instruments/recording.hpp"

namespace crosstown::instruments {

/// Only its channels and its rate. One that is longer than `most_held` is streamed, if its format can be
/// entered at any frame. Errors name the file and the cause.
Recording decoded(const SoundFile& file, Frames most_held, const Warn& warn);

/// Adds the file's name to any Error.
auto naming_file(const std::filesystem::path& path, auto work) {
  return at_place({"cannot play " + in_quotes(path.string())}, work);
}

}  // namespace crosstown::instruments
