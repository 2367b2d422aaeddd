#include "radar/band.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/limits.hpp"
#include "midi/channels.hpp"

namespace crosstown::radar {

namespace {

using score::Layer;
using score::Sound;

/// For each of General MIDI's families of eight programs. Bowed and blown ones need a sound that sustains.
constexpr std::array family_sounds{Sound::electric_piano,
                                   Sound::marimba,
                                   Sound::hum,
                                   Sound::soft_pluck,
                                   Sound::round_bass,
                                   Sound::warm_pad,
                                   Sound::warm_pad,
                                   Sound::hum,
                                   Sound::hum,
                                   Sound::air_pad,
                                   Sound::glass,
                                   Sound::warm_pad,
                                   Sound::air_pad,
                                   Sound::kalimba,
                                   Sound::felt_mallet,
                                   Sound::tap};

score::Note instrument_for(const midi::SongNote& written) {
  const Sound sound = family_sounds[written.program / 8];
  const Layer layer = sound == Sound::round_bass ? Layer::bass : Layer::pulse;
  const double pan = layer == Layer::bass ? 0 : std::clamp((written.pitch - 60) / 60.0, -0.4, 0.4);
  return {.layer = layer, .sound = sound, .pitch = written.pitch, .pan = pan};
}

score::Note drum_for(int key) {
  constexpr std::array toms{41, 43, 45, 47, 48, 50};
  constexpr std::array cymbals{42, 44, 46, 49, 51, 52, 53, 54, 55, 57, 59, 69, 70};
  if (key <= 36) return {.layer = Layer::drum, .sound = Sound::boom};
  if (key <= 40) return {.layer = Layer::drum, .sound = Sound::bap, .gain = 0.7};
  if (std::ranges::count(toms, key) > 0)
    return {.layer = Layer::drum, .sound = Sound::boom, .cents = 150.0 * (key - 37)};
  if (std::ranges::count(cymbals, key) > 0)
    return {.layer = Layer::drum, .sound = Sound::hat, .gain = 0.3, .pan = 0.25};
  return {.layer = Layer::drum, .sound = Sound::train_clack, .gain = 0.5, .pan = -0.25};
}

bool is_held(Sound sound) { return sound <= Sound::hum; }

}  // namespace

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
        is_held(note.sound) ? *note.length : std::min(*note.length, rate.frames(seconds(0.3)));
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
  const Micros longest = is_held(note.sound) ? limits::audio_length : seconds(6);
  note.length = rate_.frames(is_drum ? seconds(0.3) : std::clamp(held, seconds(0.06), longest));
  note.fade_in = rate_.frames(seconds(is_held(note.sound) ? 0.012 : 0));
  note.fade_out = rate_.frames(seconds(is_held(note.sound) ? 0.12 : 0.25));
  // General MIDI's level goes with the square of the velocity.
  note.gain *= level_ * written.velocity * written.velocity / (127 * 127);
  return note;
}

}  // namespace crosstown::radar
