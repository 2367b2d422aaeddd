// A loop of chords, each with its length.
#pragma once

#include <vector>

#include "core/declaration.hpp"
#include "core/meter.hpp"
#include "theory/chord_symbol.hpp"

namespace crosstown::theory {

/// A time in bars, in the parts that a beat has.
using BarParts = Count<struct BarPartUnit>;
inline constexpr BarParts one_bar{one_beat.count};

struct Progression {
  struct Step {
    ChordSymbol chord;
    BarParts bars = one_bar;
    /// In place of `bars`.
    std::optional<BeatTicks> beats;

    friend bool operator==(const Step&, const Step&) = default;
  };

  /// A chord within one bar.
  struct Change {
    /// Negative if it began in an earlier bar.
    BeatTicks place;
    std::size_t step;
  };

  std::vector<Step> steps;

  std::vector<ChordSymbol> chords() const;
  /// After how many whole bars it begins again on a bar line.
  std::int64_t bars_a_lap(const Meter& meter) const;
  /// The chords of the bar with this index, from 0. A share of a bar moves to the nearest pulse that is free.
  std::vector<Change> changes_in(std::int64_t bar, const Meter& meter) const;

  friend bool operator==(const Progression&, const Progression&) = default;
};

/// Takes a list of chords and {chord, bars or beats}, or a line such as "Am | Dm G7 | C".
void read(const Field& field, Progression& progression);
void describe(const Progression& progression, Declaration& key);
void read(const Field& field, ChordSymbol& chord);
void describe(const ChordSymbol& chord, Declaration& key);

}  // namespace crosstown::theory
