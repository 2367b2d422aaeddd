#include "pipeline/audition.hpp"

#include <cmath>

#include "pipeline/output_names.hpp"
#include "pipeline/sound_files.hpp"

namespace crosstown::pipeline {
namespace {

/// Sets the note's sound. A built-in name wins over a file of the same name.
synth::Palette palette_for(const std::string& name, score::Note& note, const Warn& warn) {
  synth::Palette palette;
  std::error_code ignored;
  const bool looks_like_name =
      name.find_first_of("./") == std::string::npos && !std::filesystem::exists(name, ignored);
  if (find_name(name, enum_names<score::Sound>) || looks_like_name) {
    note.sound = static_cast<score::Sound>(require_name("sound", name, enum_names<score::Sound>));
    if (has_pitch(note.sound)) note.pitch = note.pitch.value_or(60);
  } else {
    palette.replace(note.sound, zone_of(read_recording({name}, warn)));
  }
  return palette;
}

Frames natural_length(const synth::Source& source, double speed, SampleRate rate) {
  if (source.sample->loops()) return rate.frames(seconds(4));
  return std::clamp(scaled(source.sample->length(), 1 / speed), Frames{1}, rate.frames(limits::audio_length));
}

}  // namespace

AuditionResult audition(const AuditionRequest& request, const Warn& warn) {
  constexpr Frames block{4096};
  const Frames edge = request.rate.frames(seconds(0.01));
  score::Note note{.id = {0},
                   .pitch = request.pitch,
                   .cents = 1200 * maths::log2(std::abs(request.speed)),
                   .reverse = request.speed < 0};
  note.vibrato = request.vibrato;
  note.tremolo = request.tremolo;
  note.portamento = {request.glide_cents, request.rate.frames(request.glide_time)};
  synth::Palette palette = palette_for(request.sound, note, warn);
  const synth::Source source = palette.sources_for(note, request.rate).front();
  const double speed = source.speed * std::abs(request.speed);
  if (speed > dsp::max_speed)
    fail("that is past the limit of {} frames of the sound to one of the output", dsp::max_speed);
  const Frames natural = natural_length(source, speed, request.rate);
  const Frames length = request.duration ? request.rate.frames(*request.duration) : natural;
  if (source.sample->loops()) note.fade_in = edge;
  const bool is_cut_short = source.sample->loops() || length < natural || request.glide_cents != 0;

  const std::filesystem::path name =
      output_names(request.output, std::filesystem::path(request.sound).stem().string() + "-audition").audio;
  Studio studio(std::move(palette), {.rate = request.rate}, 1);
  AudioFile file(name, {request.format, request.rate, length});
  studio.synth().play({{}, {}, note});
  const Frames fade = std::min(edge, length);
  if (is_cut_short)
    studio.synth().play({{}, length - fade, score::Release{note.id, score::ReleaseReason::ending, fade}});
  for (Frames done; done < length; done += block)
    file.write(studio.render(std::min(block, length - done)).front());
  file.finish()->commit();
  return {request.rate.time(length), name};
}

}  // namespace crosstown::pipeline
