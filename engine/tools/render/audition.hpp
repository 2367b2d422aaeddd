// Plays one sound or file through one voice, dry and centred.
#pragma once

#include "files/audio_file.hpp"
#include "runtime/runtime.hpp"

namespace crosstown::tools {

struct AuditionRequest {
  /// A built-in sound, or a path.
  std::string sound;
  /// 1 is as recorded, and negative is reversed.
  double speed = 1;
  /// By default, as long as the sound takes.
  std::optional<Micros> duration;
  std::optional<theory::Pitch> pitch;
  score::Vibrato vibrato;
  score::Tremolo tremolo;
  double glide_cents = 0;
  Micros glide_time;
  SampleFormat format = SampleFormat::pcm24;
  SampleRate rate;
  std::optional<std::filesystem::path> output;
};

struct AuditionResult {
  Micros length;
  std::filesystem::path file;
};

AuditionResult audition(const AuditionRequest& request, const Warn& warn);

}  // namespace crosstown::tools
