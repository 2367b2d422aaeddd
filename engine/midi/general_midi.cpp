#include "midi/general_midi.hpp"

namespace crosstown::midi {

StandIn stand_in_for(score::Sound sound) {
  using score::Sound;
  constexpr int wood_block = 76;
  constexpr int seashore = 122;
  switch (sound) {
    case Sound::warm_pad: return {89, wood_block};       // Pad 2 (warm)
    case Sound::air_pad: return {94, wood_block};        // Pad 7 (halo)
    case Sound::hum: return {53, wood_block};            // Voice Oohs
    case Sound::round_bass: return {32, wood_block};     // Acoustic Bass
    case Sound::felt_mallet: return {11, wood_block};    // Vibraphone
    case Sound::marimba: return {12, wood_block};        // Marimba
    case Sound::electric_piano: return {4, wood_block};  // Electric Piano 1
    case Sound::kalimba: return {108, wood_block};       // Kalimba
    case Sound::glass: return {8, wood_block};           // Celesta
    case Sound::soft_pluck: return {24, wood_block};     // Acoustic Guitar (nylon)
    case Sound::car_horn: return {59, wood_block};       // Muted Trumpet
    case Sound::van_horn: return {69, wood_block};       // English Horn
    case Sound::truck_horn: return {57, wood_block};     // Trombone
    case Sound::tick: return {13, 75};                   // Xylophone; Claves
    case Sound::tap: return {45, 77};                    // Pizzicato Strings; Low Wood Block
    case Sound::chime: return {10, 81};                  // Music Box; Open Triangle
    case Sound::boom: return {116, 36};                  // Taiko Drum; Bass Drum 1
    case Sound::bap: return {118, 38};                   // Synth Drum; Acoustic Snare
    case Sound::hat: return {115, 42};                   // Woodblock; Closed Hi-Hat
    case Sound::train_clack: return {115, 37};           // Woodblock; Side Stick
    case Sound::small_engine:
    case Sound::big_engine:
    case Sound::electric_engine:
    case Sound::road_wash: return {seashore, 69};  // Cabasa
  }
  __builtin_unreachable();
}

}  // namespace crosstown::midi
