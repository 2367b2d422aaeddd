#include "radar/stand_ins.hpp"

#include <algorithm>
#include <array>

#include "radar/song_mix.hpp"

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
  const Sound sound = family_sounds[written.patch.program / 8];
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

score::Note stand_in_for(const midi::SongNote& written) {
  return written.patch.is_drum_kit() ? drum_for(written.pitch) : instrument_for(written);
}

}  // namespace crosstown::radar
