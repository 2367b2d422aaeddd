// The scenario keys of each layer. docs/layers.md explains each.
#pragma once

#include "composer/arc.hpp"
#include "core/keys.hpp"
#include "core/limits.hpp"
#include "score/layer.hpp"
#include "theory/pitch.hpp"
#include "theory/rhythm.hpp"

namespace crosstown::composer {

using score::Sound;

inline constexpr Range any_share{0, 1};
inline constexpr Range any_grid{0.125, 4};

struct PadSettings {
  bool enabled = true;
  Sound sound = Sound::warm_pad;
  Share remain = percent(40);

  void keys(auto& key) {
    key("enabled", enabled);
    key("sound", sound);
    key("remain", remain, any_share);
  }
};

/// How a sequence goes from stop to stop.
enum class Walk { forward, backward, ping_pong, random, mutating };
constexpr auto names_of(Walk /*unused*/) {
  return name_array("forward", "backward", "ping_pong", "random", "mutating");
}

struct PulseSettings {
  bool enabled = true;
  std::vector<Sound> sounds{Sound::felt_mallet, Sound::kalimba, Sound::electric_piano,
                            Sound::glass,       Sound::marimba, Sound::soft_pluck};
  std::vector<Walk> walks{Walk::forward, Walk::ping_pong, Walk::mutating, Walk::backward};
  std::vector<int> rungs{0, 1, -1, 2};
  Share ornament = percent(30);
  double from_requests = 1.5;
  double full_requests = 22;
  int voice_limit = 32;
  Arc fade_in;
  Arc vibrato;
  Arc tremolo;
  Arc portamento;
  Arc reverse;

  void keys(auto& key) {
    key("enabled", enabled);
    key("sounds", sounds);
    key("walks", walks);
    key("rungs", rungs, Range{-5, 5});
    key("ornament", ornament, any_share);
    key("from_requests", from_requests, Range{0, 100'000});
    key("full_requests", full_requests, Range{0, 100'000});
    key("voice_limit", voice_limit, Range{1, 1024});
    key("fade_in", fade_in, Range{0, 4});
    key("vibrato", vibrato, Range{0, 100});
    key("tremolo", tremolo, any_share);
    key("portamento", portamento, Range{0, 2});
    key("reverse", reverse, any_share);
  }
};

struct BassSettings {
  bool enabled = true;
  Sound sound = Sound::round_bass;
  BeatTicks every = one_bar * 2;

  void keys(auto& key) {
    key("enabled", enabled);
    key("sound", sound);
    key("every", every, Range{0.25, 256});
  }
};

struct DrumSettings {
  bool enabled = true;
  bool boom = true;
  bool bap = true;
  bool hat = true;
  /// The shortest that the groups are playing, if empty.
  std::optional<std::vector<theory::Rhythm>> rhythms;
  bool gated = false;
  theory::Gate boom_gate{2, 7};
  theory::Gate bap_gate{1, 4};
  theory::Gate hat_gate{5, 8};
  Share upbeat = percent(20);
  Arc noise;
  int from_week = 2;
  Micros fade_in = seconds(40);

  void keys(auto& key) {
    key("enabled", enabled);
    key("boom", boom);
    key("bap", bap);
    key("hat", hat);
    key("rhythms", rhythms);
    key("gated", gated);
    key("boom_gate", boom_gate);
    key("bap_gate", bap_gate);
    key("hat_gate", hat_gate);
    key("upbeat", upbeat, any_share);
    key("noise", noise, Range{0, 0.45});
    key("from_week", from_week, Range{0, 1000});
    key("fade_in", fade_in, Range{0, 3600});
  }
};

/// A pitch that a scenario spells as a note name.
struct WrittenPitch {
  theory::Pitch pitch = 60;
};

struct HornTune {
  Share chance;
  /// In C major.
  std::vector<WrittenPitch> notes{{55}, {60}, {64}};
  std::vector<BeatTicks> steps{beats(0.5)};

  void keys(auto& key) {
    key("chance", chance, any_share);
    key("notes", notes);
    key("steps", steps, Range{0.125, 8});
  }
};

struct HornSettings {
  bool enabled = true;
  std::vector<Sound> sounds{Sound::car_horn, Sound::car_horn, Sound::van_horn, Sound::truck_horn};
  Share generosity = percent(90);
  Micros patience = seconds(1.2);
  Micros light_patience = seconds(8);
  Micros driver_rest = seconds(15);
  BeatTicks rest = beats(3);
  BeatTicks grid = beats(0.5);
  HornTune tune;

  void keys(auto& key) {
    key("enabled", enabled);
    key("sounds", sounds);
    key("generosity", generosity, any_share);
    key("patience", patience, Range{0, 600});
    key("light_patience", light_patience, Range{0, 600});
    key("driver_rest", driver_rest, Range{0, 600});
    key("rest", rest, Range{0, 256});
    key("grid", grid, any_grid);
    key("tune", tune);
  }
};

enum class Hum { off, equal, just };
constexpr auto names_of(Hum /*unused*/) { return name_array("off", "equal", "just"); }

struct EngineSettings {
  bool enabled = true;
  std::vector<Sound> sounds{Sound::small_engine, Sound::big_engine, Sound::electric_engine};
  int voices = 16;
  bool wash = true;
  Hum hum = Hum::off;

  void keys(auto& key) {
    key("enabled", enabled);
    key("sounds", sounds);
    key("voices", voices, Range{0, 2048});
    key("wash", wash);
    key("hum", hum);
  }
};

struct TrainSettings {
  bool enabled = true;
  std::vector<Sound> sounds{Sound::train_clack};
  std::vector<theory::Rhythm> rhythms{theory::Rhythm({beats(0.25), beats(0.75), beats(0.25), beats(0.75)})};
  double in_time_at = 3;
  BeatTicks grid = beats(0.25);

  void keys(auto& key) {
    key("enabled", enabled);
    key("sounds", sounds);
    key("rhythms", rhythms);
    key("in_time_at", in_time_at, Range{0.1, 100});
    key("grid", grid, Range{1.0 / 16, 1});
  }
};

struct WarningSettings {
  bool enabled = true;
  Sound sound = Sound::tick;
  int at_once = 2;

  void keys(auto& key) {
    key("enabled", enabled);
    key("sound", sound);
    key("at_once", at_once, Range{1, 16});
  }
};

struct InterfaceSettings {
  bool enabled = true;
  BeatTicks grid = beats(0.25);
  Sound road_sound = Sound::tap;
  Sound drag_sound = Sound::soft_pluck;
  Sound chime_sound = Sound::chime;

  void keys(auto& key) {
    key("enabled", enabled);
    key("grid", grid, any_grid);
    key("road_sound", road_sound);
    key("drag_sound", drag_sound);
    key("chime_sound", chime_sound);
  }
};

struct ChordSettings {
  bool enabled = true;
  Sound sound = Sound::electric_piano;
  Share reverse = percent(35);
  BeatTicks roll = one_beat / 16;

  void keys(auto& key) {
    key("enabled", enabled);
    key("sound", sound);
    key("reverse", reverse, any_share);
    key("roll", roll, Range{0, 4});
  }
};

}  // namespace crosstown::composer
