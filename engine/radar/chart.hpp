// A song laid out on the radar. It is the same for every seed.
//
// Glossary: a *beat* is a note that a track has taken. A *site* is a slot at which an enemy may spawn.
#pragma once

#include "radar/dial.hpp"
#include "radar/tracks.hpp"

namespace crosstown::radar {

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
