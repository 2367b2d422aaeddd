// The scenario keys under `music`. docs/scenarios.md explains each.
#pragma once

#include "core/beat_clock.hpp"
#include "core/keys.hpp"
#include "core/random.hpp"
#include "score/layer.hpp"
#include "theory/quality.hpp"
#include "theory/rhythm.hpp"

namespace crosstown::composer {

/// How likely each occasion is to bring a change.
struct Occasions {
  Share destination;
  Share connection;
  Share day;
  BeatTicks rest;

  void keys(auto& key) {
    key("destination", destination, Range{0, 1});
    key("connection", connection, Range{0, 1});
    key("day", day, Range{0, 1});
    key("rest", rest, Range{0, 4096});
  }
};

struct PadSettings {
  bool enabled = true;
  score::Sound sound = score::Sound::warm_pad;
  Share remain = percent(35);

  void keys(auto& key) {
    key("enabled", enabled);
    key("sound", sound);
    key("remain", remain, Range{0, 1});
  }
};

struct PulseSettings {
  bool enabled = true;
  std::vector<score::Sound> sounds{score::Sound::felt_mallet,    score::Sound::kalimba,
                                   score::Sound::electric_piano, score::Sound::glass,
                                   score::Sound::marimba,        score::Sound::soft_pluck};
  double from_requests = 1.5;
  double full_requests = 14;

  void keys(auto& key) {
    key("enabled", enabled);
    key("sounds", sounds);
    key("from_requests", from_requests, Range{0, 100'000});
    key("full_requests", full_requests, Range{0, 100'000});
  }
};

struct BassSettings {
  bool enabled = true;
  score::Sound sound = score::Sound::round_bass;
  BeatTicks every = one_bar * 2;

  void keys(auto& key) {
    key("enabled", enabled);
    key("sound", sound);
    key("every", every, Range{0.25, 256});
  }
};

struct HornSettings {
  bool enabled = true;
  Share generosity = percent(90);
  Micros patience = seconds(0.8);
  Micros driver_rest = seconds(15);
  BeatTicks rest = beats(3);
  BeatTicks grid = beats(0.5);

  void keys(auto& key) {
    key("enabled", enabled);
    key("generosity", generosity, Range{0, 1});
    key("patience", patience, Range{0, 600});
    key("driver_rest", driver_rest, Range{0, 600});
    key("rest", rest, Range{0, 256});
    key("grid", grid, Range{0.125, 4});
  }
};

struct Settings {
  Tempo tempo;
  /// Drawn from the seed if empty.
  std::optional<theory::PitchClass> key;
  std::vector<theory::Quality> qualities{theory::quality_named("Penta Chromodal")};
  /// One less than the number of groups if empty.
  std::optional<int> common_tones;
  Occasions chord_changes{percent(70), percent(25), percent(50), one_bar * 4};
  Share key_change = percent(45);
  std::vector<theory::Rhythm> rhythms = theory::rhythms_named("duplets");
  Occasions rhythm_changes{percent(50), percent(15), percent(40), one_bar * 4};
  PadSettings pads;
  PulseSettings pulses;
  BassSettings bass;
  HornSettings horns;

  void keys(auto& read) {
    read("tempo", tempo, Range{20, 300});
    read("key", key);
    read("qualities", qualities);
    read("common_tones", common_tones, Range{1, 12});
    read("chord_changes", chord_changes);
    read("key_change", key_change, Range{0, 1});
    read("rhythms", rhythms);
    read("rhythm_changes", rhythm_changes);
    read("pads", pads);
    read("pulses", pulses);
    read("bass", bass);
    read("horns", horns);
  }
};

}  // namespace crosstown::composer
