// Reads what an audio file says of how to play it: its root, its loop and its tempo.
#pragma once

#include <istream>
#include <optional>

#include "instruments/recording.hpp"

namespace crosstown::instruments {

struct SamplerData {
  /// A MIDI note and its fraction: the pitch that the file sounds as it is.
  std::optional<double> root;
  std::optional<dsp::Loop> loop;
  LoopDirection direction = LoopDirection::forward;
  std::optional<Tempo> tempo;
  std::optional<std::int64_t> beats;
};

/// From the chunks of WAV and AIFF, those that FLAC has kept of either, and the tags of FLAC, Vorbis and
/// Opus. `length` ends a loop that is given no end. A damaged chunk is an Error.
SamplerData read_sampler_data(std::istream& file, Frames length);

/// Throws an Error unless the loop lies within so many frames.
void fit_loop(dsp::Loop& loop, Frames length);

}  // namespace crosstown::instruments
