// Converts between a song's musical positions and time. Time is summed as ticks times tempo, and divided only
// when it is asked for, so no number of tempo events can make it drift.
#pragma once

#include <vector>

#include "core/time.hpp"

namespace crosstown::midi {

/// A 1,024th of the file's own tick, so that a sixteenth of any bar is a whole number.
using SongTicks = Count<struct SongTickUnit>;
inline constexpr SongTicks one_file_tick{1024};
inline constexpr Micros default_beat_length{500'000};

class TempoMap {
 public:
  explicit TempoMap(SongTicks beat) : beat_(beat) {}

  /// A quarter note.
  SongTicks beat() const { return beat_; }
  /// Positions never decrease. Of two changes at one position, the later wins.
  void change(SongTicks at, Micros beat_length);
  /// Anything past 1,000 hours is given as that.
  Micros time_at(SongTicks position) const;
  SongTicks position_at(Micros time) const;

 private:
  /// Microseconds times the ticks of a beat.
  __extension__ using Exact = __int128;

  struct Span {
    SongTicks start;
    Micros beat_length = default_beat_length;
    Exact elapsed = 0;

    Exact elapsed_at(SongTicks position) const {
      return elapsed + Exact{(position - start).count} * beat_length.count;
    }
  };

  SongTicks beat_;
  std::vector<Span> spans_{Span{}};
};

}  // namespace crosstown::midi
