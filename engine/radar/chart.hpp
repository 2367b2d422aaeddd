// A song laid out on the radar. It is the same for every seed.
#pragma once

#include "midi/song.hpp"
#include "radar/tracks.hpp"

namespace crosstown::radar {

// Where the beam is at each point of a song.
//
// Glossary: a *lap* is one turn of the beam, which takes four bars in any metre. A bar has 16 *slots*.

/// Counted from the start of the song.
using Slots = Count<struct SlotUnit>;
inline constexpr Slots bar_slots{16};
inline constexpr Slots lap_slots = bar_slots * 4;

/// Clockwise from the top.
constexpr double degrees_of(Slots slot) { return 360 * ratio(slot % lap_slots, lap_slots); }

class Dial {
 public:
  explicit Dial(const midi::Song& song);

  /// From 0.
  std::int64_t bar_at(midi::SongTicks position) const;
  /// The later of two that are equally near.
  Slots nearest_slot(midi::SongTicks position) const;
  midi::SongTicks position_of(Slots slot) const;

 private:
  /// A row of equal bars.
  struct Section {
    midi::SongTicks start;
    midi::SongTicks bar;
    std::int64_t first_bar = 0;
  };

  void begin_section(midi::SongTicks start, midi::SongTicks bar, midi::SongTicks leeway);
  const Section& section_at(midi::SongTicks position) const;

  std::vector<Section> sections_;
};

struct Beat {
  /// Indices into the song's notes and the chart's tracks.
  int note = 0;
  int track = 0;
  Slots slot;
};

/// The beats of one slot share one draw, so a chord is no likelier to spawn than a single note.
struct Site {
  /// The first with the highest payload.
  int beat = 0;
  Share chance;
};

struct Chart {
  /// A note goes to the first track that takes it.
  Chart(midi::Song imported, std::vector<Track> chosen);

  const midi::SongNote& note_of(const Beat& beat) const { return song.notes[beat.note]; }
  const Payload& payload_of(const Beat& beat) const { return tracks[beat.track].payload; }
  const std::string& track_name(const Beat& beat) const;
  /// When the beam passes.
  Micros time_of(Slots slot) const { return song.tempo.time_at(dial.position_of(slot)); }
  /// Up to the last that has a beat.
  std::int64_t laps() const { return beats.empty() ? 0 : beats.back().slot / lap_slots + 1; }
  /// Tells of what will not play as its composer meant.
  void review(const Warn& warn) const;

  midi::Song song;
  std::vector<Track> tracks;
  Dial dial;
  std::vector<Beat> beats;
  std::vector<Site> sites;
};

}  // namespace crosstown::radar
