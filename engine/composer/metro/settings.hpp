// The scenario keys under `music.metro`. docs/metro.md explains each.
#pragma once

#include "composer/layers/settings.hpp"

namespace crosstown::composer {

/// Rows of notes. A scenario may write a single row without its outer list.
struct Sequences {
  std::vector<std::vector<WrittenPitch>> rows;
};

/// A bass note, which has no octave, under some tones.
struct WrittenChord {
  theory::PitchClass bass;
  std::vector<WrittenPitch> tones;
};

struct MetroWeek {
  Sequences sequences;
  std::vector<theory::PitchClass> bass;
  std::optional<WrittenChord> week_end;
  std::optional<WrittenChord> game_over;

  void keys(auto& key) {
    key("sequences", sequences);
    key("bass", bass);
    key("week_end", week_end);
    key("game_over", game_over);
  }
};

/// Where in the beat a pulse of one length may come in.
struct Entry {
  BeatTicks length;
  std::vector<BeatTicks> offsets{{}};

  void keys(auto& key) {
    key("length", length, Range{0, 64});
    key("offsets", offsets, Range{0, 64});
  }
};

inline constexpr Range any_pulse{1.0 / 16, 64};

struct MetroSettings {
  /// With none, the city uses the chord network.
  std::vector<MetroWeek> weeks;
  std::vector<int> assignments{0, 0, 0, 0, 0};
  std::vector<int> order;
  bool shuffle = false;
  bool pedal_bass = true;
  std::vector<theory::Semitones> transpositions{0};
  BeatTicks rest = one_bar * 2;

  std::vector<BeatTicks> lengths{beats(2), beats(1.5), beats(1), beats(0.75), beats(0.5)};
  std::vector<Entry> entries;
  Share swing;
  BeatTicks swing_from;
  BeatTicks swing_to = beats(0.5);
  Share octave_chance;
  std::vector<Micros> fade_ins{seconds(0.3), {}, seconds(0.15), {}};
  std::optional<int> voice_limit;
  Micros steal_fade = seconds(0.6);
  Sound house_sound = Sound::felt_mallet;
  Sound destination_sound = Sound::marimba;
  Sound expanded_sound = Sound::kalimba;
  Sound station_sound = Sound::glass;
  bool kick = false;

  int flam_limit = 3;
  BeatTicks request_flam = one_beat / 6;
  BeatTicks delivery_flam = one_beat / 4;
  BeatTicks delivery_grid = one_beat;

  void keys(auto& key) {
    key("weeks", weeks);
    key("assignments", assignments, Range{0, 255});
    key("order", order, Range{0, 1023});
    key("shuffle", shuffle);
    key("pedal_bass", pedal_bass);
    key("transpositions", transpositions, Range{-12, 12});
    key("rest", rest, Range{0, 4096});
    key("lengths", lengths, any_pulse);
    key("entries", entries);
    key("swing", swing, any_share);
    key("swing_from", swing_from, Range{0, 64});
    key("swing_to", swing_to, Range{0, 64});
    key("octave_chance", octave_chance, any_share);
    key("fade_ins", fade_ins, Range{0, 10});
    key("voice_limit", voice_limit, Range{1, 1024});
    key("steal_fade", steal_fade, Range{0, 10});
    key("house_sound", house_sound);
    key("destination_sound", destination_sound);
    key("expanded_sound", expanded_sound);
    key("station_sound", station_sound);
    key("kick", kick);
    key("flam_limit", flam_limit, Range{0, 64});
    key("request_flam", request_flam, Range{1.0 / 480, 4});
    key("delivery_flam", delivery_flam, Range{1.0 / 480, 4});
    key("delivery_grid", delivery_grid, Range{1.0 / 480, 64});
  }
};

}  // namespace crosstown::composer
