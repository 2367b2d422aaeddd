// The layers of the music, and the sounds that they play.
#pragma once

#include "core/names.hpp"

namespace crosstown::score {

enum class Layer { pad, pulse, bass, chord, drum, horn, engine, train, warning, ui };
constexpr auto names_of(Layer /*unused*/) {
  return name_array("pad", "pulse", "bass", "chord", "drum", "horn", "engine", "train", "warning", "ui");
}

/// Those before `boom` have a pitch.
enum class Sound {
  warm_pad,
  air_pad,
  hum,
  round_bass,
  felt_mallet,
  marimba,
  electric_piano,
  kalimba,
  glass,
  soft_pluck,
  car_horn,
  van_horn,
  truck_horn,
  tick,
  tap,
  chime,
  boom,
  bap,
  hat,
  train_clack,
  small_engine,
  big_engine,
  electric_engine,
  road_wash
};
constexpr auto names_of(Sound /*unused*/) {
  return name_array("warm_pad", "air_pad", "hum", "round_bass", "felt_mallet", "marimba", "electric_piano",
                    "kalimba", "glass", "soft_pluck", "car_horn", "van_horn", "truck_horn", "tick", "tap",
                    "chime", "boom", "bap", "hat", "train_clack", "small_engine", "big_engine",
                    "electric_engine", "road_wash");
}

constexpr bool has_pitch(Sound sound) { return sound < Sound::boom; }

/// Each horn is detuned, so it needs a MIDI channel to itself, and this many are left for them.
inline constexpr int max_sounding_horns = 9;

}  // namespace crosstown::score
