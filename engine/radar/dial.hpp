// Where the beam is at each point of a song.
//
// Glossary: a *lap* is one turn of the beam, which takes four bars in any metre. A bar has 16 *slots*.
#pragma once

#include "midi/song.hpp"

namespace crosstown::radar {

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

}  // namespace crosstown::radar
