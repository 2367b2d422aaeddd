#include "render/audition.hpp"

#include <cmath>

#include "files/audio_file.hpp"
#include "files/output_names.hpp"
#include "runtime/renderer.hpp"

namespace crosstown::tools {
namespace {

/// A built-in name wins over a file of the same name.
instruments::Instrument instrument_for(const std::string& name) {
  std::error_code ignored;
  const bool looks_like_name =
      name.find_first_of("./") == std::string::npos && !std::filesystem::exists(name, ignored);
  const instruments::Instruments built_in;
  const auto is_named = [&](instruments::Sound sound) { return same_name(name, sound->name); };
  if (looks_like_name || std::ranges::any_of(built_in.all(), is_named)) return *built_in.named(name);
  return {.name = name, .files = {{.path = name, .normalise = false}}};
}

Frames natural_length(const synth::Source& source, double speed, SampleRate rate) {
  if (source.sample->loops()) return rate.frames(seconds(4));
  return std::clamp(scaled(source.sample->length(), 1 / speed), Frames{1}, rate.frames(limits::audio_length));
}

}  // namespace

AuditionResult audition(const AuditionRequest& request, const Warn& warn) {
  constexpr Frames block{4096};
  const Frames edge = request.rate.frames(seconds(0.01));
  const instruments::Instrument sound = instrument_for(request.sound);
  const auto layer = std::make_shared<const score::Layer>();
  score::Note note{
      .id = {0},
      .layer = layer.get(),
      .sound = &sound,
      .pitch = sound.is_pitched && sound.files.empty() ? request.pitch.value_or(60) : request.pitch,
      .cents = 1200 * maths::log2(std::abs(request.speed)),
      .reverse = request.speed < 0};
  note.vibrato = request.vibrato;
  note.tremolo = request.tremolo;
  note.portamento = {request.glide_cents, request.rate.frames(request.glide_time)};
  runtime::Renderer renderer({.mix = score::MixSettings::of({layer}), .rate = request.rate});
  renderer.palette().load(&sound, warn);
  const synth::Source source = renderer.palette().sources_for(note, request.rate).front();
  const double speed = source.speed * std::abs(request.speed);
  if (speed > dsp::max_speed)
    fail("that is past the limit of {} frames of the sound to one of the output", dsp::max_speed);
  const Frames natural = natural_length(source, speed, request.rate);
  const Frames length = request.duration ? request.rate.frames(*request.duration) : natural;
  if (source.sample->loops()) note.fade_in = edge;
  const bool is_cut_short = source.sample->loops() || length < natural || request.glide_cents != 0;

  const std::filesystem::path name =
      output_names(request.output, std::filesystem::path(request.sound).stem().string() + "-audition").audio;
  AudioFile file(name, {request.format, request.rate, length});
  renderer.play({{}, {}, note});
  const Frames fade = std::min(edge, length);
  if (is_cut_short)
    renderer.play({{}, length - fade, score::Release{note.id, score::ReleaseReason::ending, fade}});
  for (Frames done; done < length; done += block)
    file.write(renderer.render(std::min(block, length - done)).front());
  file.finish()->commit();
  return {request.rate.time(length), name};
}

}  // namespace crosstown::tools
