// The scenario keys under `mix` and `sounds`. docs/sound.md explains each. They change only the audio.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "core/error.hpp"
#include "core/keys.hpp"
#include "core/random.hpp"
#include "dsp/sample.hpp"
#include "score/layer.hpp"
#include "theory/pitch.hpp"

namespace crosstown::synth {

inline constexpr Range any_decibels{-60, 24};

struct BusSettings {
  Share reverb;
  Share echo;
  double gain = 0;
  bool mute = false;
  bool solo = false;

  void keys(auto& key) {
    key("gain", gain, any_decibels);
    key("mute", mute);
    key("solo", solo);
    key("reverb", reverb, Range{0, 1});
    key("echo", echo, Range{0, 1});
  }
};

struct MixSettings {
  double gain = 0;
  Micros reverb_time = seconds(2.4);
  BeatTicks echo_time = beats(0.75);
  Share echo_feedback = percent(50);
  PerEnum<score::Layer, BusSettings> buses{{{/*pad*/ {percent(25)},
                                             /*pulse*/ {percent(28), percent(45)},
                                             /*bass*/ {},
                                             /*chord*/ {percent(35), percent(40)},
                                             /*drum*/ {percent(8)},
                                             /*horn*/ {percent(22), percent(35)},
                                             /*engine*/ {},
                                             /*train*/ {percent(20), percent(20)},
                                             /*warning*/ {percent(10)},
                                             /*ui*/ {percent(35), percent(45)}}}};

  /// With no effects.
  static MixSettings dry() { return {.buses = {}}; }

  void keys(auto& key) {
    key("gain", gain, any_decibels);
    key("reverb_time", reverb_time, Range{0.2, 10});
    key("echo_time", echo_time, Range{0.125, 4});
    key("echo_feedback", echo_feedback, Range{0, 0.85});
    for (std::size_t layer = 0; layer < buses.items.size(); ++layer)
      key(enum_names<score::Layer>[layer], buses.items[layer]);
  }
};

/// A recording that stands in for a built-in sound.
struct SoundFile {
  std::filesystem::path path;
  /// Each of these wins over what the file says.
  std::optional<theory::Pitch> root;
  std::optional<dsp::Loop> loop;
  bool never_loops = false;
  /// Brings it to the level of the built-in sounds, before `gain`.
  bool normalise = true;
  double gain = 0;
  Place place;
};

using SoundFiles = PerEnum<score::Sound, std::vector<SoundFile>>;

}  // namespace crosstown::synth
