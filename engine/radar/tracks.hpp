// How a designer sorts a song's notes into named tracks, and what each track's beats carry.
#pragma once

#include <algorithm>

#include "core/random.hpp"
#include "midi/song.hpp"

namespace crosstown::radar {

/// The label that sounds an explosion.
inline constexpr std::string_view explosion_label = "expl";

inline constexpr std::size_t most_tracks = 256;

/// With no spans, it takes everything.
struct Selection {
  /// Both ends included.
  struct Span {
    int low = 0;
    int high = 0;
  };

  static constexpr std::size_t most_spans = 128;
  std::vector<Span> spans;

  bool takes(int value) const {
    return spans.empty() ||
           std::ranges::any_of(spans, [&](Span span) { return span.low <= value && value <= span.high; });
  }
};

struct Payload {
  enum class Kind { number, velocity, pitch, label };

  Kind kind = Kind::number;
  Share number = whole_share;
  std::string label;

  /// It may be over the whole, and is zero for a label.
  Share chance_for(const midi::SongNote& note) const {
    if (kind == Kind::label) return {};
    return kind == Kind::number ? number : percent(kind == Kind::velocity ? note.velocity : note.pitch);
  }
};

struct Track {
  /// Empty to keep the names of the song's own tracks.
  std::string name;
  /// Both count from 1, as a DAW shows them.
  Selection midi_tracks;
  Selection channels;
  Selection pitches;
  Selection velocities;
  Payload payload;

  bool takes(const midi::SongNote& note) const {
    return midi_tracks.takes(note.track + 1) && channels.takes(note.channel + 1) &&
           pitches.takes(note.pitch) && velocities.takes(note.velocity);
  }
};

}  // namespace crosstown::radar
