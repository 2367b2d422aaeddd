// Other chords for a bar of a progression, which still suit the tunes that are played over it.
#pragma once

#include <string_view>
#include <vector>

#include "core/meter.hpp"
#include "core/random.hpp"
#include "theory/chord.hpp"

namespace crosstown::theory {

struct PlacedChord {
  /// Negative if it began in an earlier bar.
  BeatTicks place;
  Chord chord;
  Key key;
  /// A word for the log.
  std::string_view cause = "progression";
};

struct ChordBar {
  struct TuneNote {
    Pitch pitch;
    BeatTicks from;
    BeatTicks to;
  };

  Meter meter;
  /// At least one.
  std::vector<PlacedChord> chords;
  std::vector<TuneNote> tune;
};

/// Any freedom allows the key's own chords: one a third away, or one that leads to `next`. From 0.4 there are
/// secondary dominants, and from 0.7 a tritone substitute or a borrowed minor fourth. A bass that is written
/// stays.
std::vector<PlacedChord> substituted(const ChordBar& bar, const Chord& next, bool ends_lap, Share freedom,
                                     Rng& rng);

/// The last bar before another key: a chord that both keys have, and then the one by which the `coming`
/// progression comes round to its own start. Either is left out if the tune has no room for it.
std::vector<PlacedChord> pivoted(const ChordBar& bar, Key key, const std::vector<Chord>& coming);

}  // namespace crosstown::theory
