// A Standard MIDI File, as it is found: formats 0, 1 and 2, in ticks or SMPTE time, bare or in RMID.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/assets.hpp"
#include "core/error.hpp"
#include "core/time.hpp"
#include "midi/track.hpp"
#include "theory/controller.hpp"

namespace crosstown::midi {

// Converts between a song's musical positions and time. Time is summed as ticks times tempo, and divided only
// when it is asked for, so no number of tempo events can make it drift.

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
  /// Where each tempo begins, and the length of its beat.
  std::vector<std::pair<SongTicks, Micros>> changes() const {
    return mapped(spans_, [](const Span& span) { return std::pair(span.start, span.beat_length); });
  }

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

/// A part. Each has its own sound and controllers.
struct PortChannel {
  int port = 0;
  Channel channel = 0;

  friend auto operator<=>(const PortChannel&, const PortChannel&) = default;
};

/// Numbered from 0, as in a SoundFont.
struct Patch {
  static constexpr int drum_bank = 128;

  int bank = 0;
  int program = 0;

  bool is_drum_kit() const { return bank == drum_bank; }
  friend auto operator<=>(const Patch&, const Patch&) = default;
};

struct ControllerChange {
  SongTicks start;
  theory::Controller controller = 0;
  /// Empty after a reset.
  std::optional<double> value;
  /// It is a bend whose range the song has not given, so an instrument may have its own.
  bool is_by_wheel = false;
};

struct SongNote {
  /// From 0.
  int track = 0;
  Channel channel = 0;
  int pitch = 0;
  int velocity = 0;
  SongTicks start;
  /// The end of its track, if nothing ends it sooner.
  SongTicks end;
  Micros time;

  // The rest is only heard. A chart must not depend on it, or the keys of old runs would no longer fit.
  int port = 0;
  Patch patch;
  /// Later than `end` if the sustain pedal holds it.
  SongTicks damped;

  PortChannel part() const { return {port, channel}; }
};

struct Marker {
  SongTicks start;
  int track = 0;
  std::string text;
};

/// A time signature, which begins a bar.
struct Metre {
  SongTicks start;
  int numerator = 4;
  int denominator = 4;
};

/// Each list is in order of time, and then as it stands in the file.
struct Song {
  TempoMap tempo;
  std::vector<SongNote> notes;
  std::vector<Marker> markers;
  std::vector<Metre> metres;
  /// One a track; "track 3" for one that has none. All text is valid UTF-8.
  std::vector<std::string> track_names;
  /// One a track: where it ends, which may be after its last note.
  std::vector<SongTicks> track_ends;
  /// Only of the parts whose controllers move. Of the moves of one within 2 ms, only the last is kept, and a
  /// pedal ends the song lifted.
  std::map<PortChannel, std::vector<ControllerChange>> changes;

  BeatTicks ticks_of(SongTicks position) const { return beats(ratio(position, tempo.beat())); }
};

/// Throws an Error with the byte offset of any fault.
Song read_song(std::string_view bytes, const Warn& warn = ignore_warning);
Song load_song(const Assets& assets, const std::filesystem::path& path, const Warn& warn);

}  // namespace crosstown::midi
