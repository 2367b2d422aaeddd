#include "radar/band.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "composer/arrangement.hpp"
#include "core/limits.hpp"
#include "midi/channels.hpp"

namespace crosstown::radar {

namespace {

using score::Sound;

/// For each of General MIDI's families of eight programs. Bowed and blown ones need a sound that sustains.
constexpr std::array family_sounds{&sounds::electric_piano,
                                   &sounds::marimba,
                                   &sounds::hum,
                                   &sounds::soft_pluck,
                                   &sounds::round_bass,
                                   &sounds::warm_pad,
                                   &sounds::warm_pad,
                                   &sounds::hum,
                                   &sounds::hum,
                                   &sounds::air_pad,
                                   &sounds::glass,
                                   &sounds::warm_pad,
                                   &sounds::air_pad,
                                   &sounds::kalimba,
                                   &sounds::felt_mallet,
                                   &sounds::tap};

score::Note instrument_for(const midi::SongNote& written) {
  const Sound sound = family_sounds[written.program / 8];
  const bool is_bass = sound == &sounds::round_bass;
  const double pan = is_bass ? 0 : std::clamp((written.pitch - 60) / 60.0, -0.4, 0.4);
  return {
      .layer = song_layer(is_bass ? "bass" : "pulse"), .sound = sound, .pitch = written.pitch, .pan = pan};
}

score::Note drum_for(int key) {
  constexpr std::array toms{41, 43, 45, 47, 48, 50};
  constexpr std::array cymbals{42, 44, 46, 49, 51, 52, 53, 54, 55, 57, 59, 69, 70};
  if (key <= 36) return {.layer = song_layer("drum"), .sound = &sounds::boom};
  if (key <= 40) return {.layer = song_layer("drum"), .sound = &sounds::bap, .gain = 0.7};
  if (std::ranges::count(toms, key) > 0)
    return {.layer = song_layer("drum"), .sound = &sounds::boom, .cents = 150.0 * (key - 37)};
  if (std::ranges::count(cymbals, key) > 0)
    return {.layer = song_layer("drum"), .sound = &sounds::hat, .gain = 0.3, .pan = 0.25};
  return {.layer = song_layer("drum"), .sound = &sounds::train_clack, .gain = 0.5, .pan = -0.25};
}

}  // namespace

const score::MixSettings& song_mix() {
  static const score::MixSettings mix = composer::Arrangement{}.mix;
  return mix;
}

const score::Layer* song_layer(std::string_view name) {
  return std::ranges::find(song_mix().buses, name,
                           [](const score::BusSettings& bus) { return std::string_view(bus.layer->name); })
      ->layer.get();
}

// Songs range from one line to an orchestra, so the level is set from the energy of all the notes.
Band::Band(const midi::Song& song, SampleRate rate) : song_(song), rate_(rate) {
  constexpr double wanted_power = 0.2;
  constexpr double loudest_gain = 0.6;
  double energy = 0;
  double loudest = 0;
  Frames sounding;
  for (const midi::SongNote& written : song.notes) {
    const score::Note note = note_for(written);
    const Frames start = rate.frames(written.time);
    const Frames end = start + *note.length + note.fade_out;
    const Frames body =
        note.sound->sustains ? *note.length : std::min(*note.length, rate.frames(seconds(0.3)));
    energy += note.gain * note.gain * static_cast<double>(body.count);
    loudest = std::max(loudest, note.gain);
    sounding += std::max(end, end_) - std::max(start, end_);
    end_ = std::max(end, end_);
  }
  if (energy > 0)
    level_ = std::min(loudest_gain / loudest,
                      std::sqrt(wanted_power * static_cast<double>(sounding.count) / energy));
}

score::Note Band::note_for(const midi::SongNote& written) const {
  const bool is_drum = written.channel == midi::drum_channel;
  score::Note note = is_drum ? drum_for(written.pitch) : instrument_for(written);
  const Micros held = std::min(song_.tempo.time_at(written.end), limits::audio_length) - written.time;
  const Micros longest = note.sound->sustains ? limits::audio_length : seconds(6);
  note.length = rate_.frames(is_drum ? seconds(0.3) : std::clamp(held, seconds(0.06), longest));
  note.fade_in = rate_.frames(seconds(note.sound->sustains ? 0.012 : 0));
  note.fade_out = rate_.frames(seconds(note.sound->sustains ? 0.12 : 0.25));
  // General MIDI's level goes with the square of the velocity.
  note.gain *= level_ * written.velocity * written.velocity / (127 * 127);
  return note;
}

}  // namespace crosstown::radar
