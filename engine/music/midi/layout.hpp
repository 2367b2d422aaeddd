// Decides on which track and channel each note goes, and keeps those tracks.
#pragma once

#include <memory>
#include <utility>

#include "core/timeline.hpp"
#include "midi/controls.hpp"

namespace crosstown::midi {

struct Key {
  int port;
  Channel channel;
  int number;

  friend bool operator==(Key, Key) = default;
};

/// The index of a layer, and which of its tracks.
using TrackKey = std::pair<int, int>;

struct Seat {
  TrackKey track;
  Key key;
  /// The track may be played alone, so it needs the note even if another strikes the same key.
  bool stands_alone = false;
};

class Layout {
 public:
  virtual ~Layout() = default;

  /// Called when the note's cue comes, which is before its key is struck.
  virtual Seat seat(const score::Note& note, const score::Cue& cue) = 0;
  /// The note has been released, and its tail ends at `silent_at`.
  virtual void cut_short(const Seat& seat, score::NoteId id, Frames silent_at) = 0;

  // Times never decrease.
  virtual void strike(const Seat& seat, BeatTicks at, const score::Note& note) = 0;
  virtual void lift(const Seat& seat, BeatTicks at) = 0;

  virtual int track_count() const = 0;
  virtual void finish(BeatTicks end, ByteSink& sink) = 0;
};

/// Edition 1: a track for each layer and each pulse group, on the channels that the layers' rows ask for.
std::unique_ptr<Layout> layout_by_layer(const Timeline& timeline);
/// From edition 2: a track and a channel for each instrument of each layer.
std::unique_ptr<Layout> layout_by_instrument(SampleRate rate);

}  // namespace crosstown::midi
