#pragma once

// Times the synth and mixer that `render` uses, on the voice load.
#include <filesystem>

#include "bench/results.hpp"
#include "files/audio_file.hpp"
#include "instruments/instrument.hpp"

namespace crosstown::bench {

struct LoadRequest {
  Method method;
  /// In rising order. The memory that is reported is that of the last.
  std::vector<int> voices;
  Micros duration = seconds(2);
  /// Also times each feature of a voice, and each effect.
  bool has_breakdown = false;
  /// Receives the audio of the first load. Writing it is not timed.
  std::optional<std::filesystem::path> output;
  tools::SampleFormat format = tools::SampleFormat::pcm24;
  /// Played in place of the tones.
  std::optional<instruments::Instrument> sound;
};

Results time_loads(const LoadRequest& request, const Warn& warn);

}  // namespace crosstown::bench
