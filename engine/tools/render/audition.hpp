// Plays one sound or file dry and centred: one note, or a sweep of its keys and velocities.
#pragma once

#include "files/audio_file.hpp"
#include "runtime/runtime.hpp"

namespace crosstown::tools {

enum class Sweep { keys, velocities, both };

constexpr auto names_of(Sweep /*unused*/) { return name_array("keys", "velocities", "both"); }

struct AuditionRequest {
  /// A built-in sound, one of the scenario's, or the path of an audio file or a library.
  std::string sound;
  std::optional<std::string> scenario;
  /// For a SoundFont.
  int bank = 0;
  int program = 0;
  std::optional<int> velocity;
  /// How long each key is down.
  std::optional<Micros> hold;
  std::optional<Sweep> sweep;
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
