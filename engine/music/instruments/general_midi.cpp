#include "instruments/general_midi.hpp"

#include <algorithm>
#include <array>

namespace crosstown::instruments {

namespace {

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

}  // namespace

Sound stand_in_for_program(int program) { return family_sounds[program / 8]; }

DrumStandIn stand_in_for_drum(int key) {
  constexpr std::array toms{41, 43, 45, 47, 48, 50};
  constexpr std::array cymbals{42, 44, 46, 49, 51, 52, 53, 54, 55, 57, 59, 69, 70};
  if (key <= 36) return {&sounds::boom};
  if (key <= 40) return {.sound = &sounds::bap, .gain = 0.7};
  if (std::ranges::count(toms, key) > 0) return {.sound = &sounds::boom, .cents = 150.0 * (key - 37)};
  if (std::ranges::count(cymbals, key) > 0) return {.sound = &sounds::hat, .gain = 0.3, .pan = 0.25};
  return {.sound = &sounds::train_clack, .gain = 0.5, .pan = -0.25};
}

}  // namespace crosstown::instruments
