// Reads the events of one track chunk.
#pragma once

#include <map>
#include <optional>

#include "core/bytes.hpp"
#include "midi/parts.hpp"

namespace crosstown::midi {

struct TempoMark {
  SongTicks start;
  Micros beat_length;
};

/// A song whose tracks have been read one after another, and not yet merged.
struct Draft {
  Song song;
  std::vector<TempoMark> tempos;
  std::vector<PartMessage> messages;
  /// Of the track that ends last.
  SongTicks end;
  /// Each kind of fault that was read past, and the byte at which it first came.
  std::map<std::string_view, std::size_t> faults;
};

/// Adds the next track to the draft, and returns where it ends.
SongTicks read_track(ByteReader bytes, SongTicks start, Draft& draft);

struct EventSpan {
  std::size_t length = 0;
  /// It stops at End of Track or at the next track, and not because the bytes ran out.
  bool is_complete = false;
};

/// The events of the track that begins here. Empty if one of them cannot be read.
std::optional<EventSpan> measure_events(ByteReader bytes);

}  // namespace crosstown::midi
