// A time signature, and how its bar is felt.
//
// Glossary: a *beat* is always a quarter note. A *pulse* is what a foot taps: a beat in 3/4, and three
// eighths in 6/8. A *place* is a time from the bar line.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/declaration.hpp"
#include "core/random.hpp"
#include "core/settings.hpp"
#include "core/time.hpp"

namespace crosstown {

struct Meter {
  int numerator = 4;
  int denominator = 4;
  /// Bit n is set if a group begins n parts into the bar. With none, the grouping is the usual one.
  std::uint64_t group_starts = 0;
  /// How many of those parts make a unit: 2 for 4/4 as 3+3+2.
  int parts_a_unit = 1;

  /// What the denominator counts.
  constexpr BeatTicks unit() const { return one_beat * 4 / denominator; }
  constexpr BeatTicks length() const { return unit() * numerator; }
  bool is_common() const { return *this == Meter{}; }

  /// The length of each group, in parts.
  std::vector<int> groups() const;
  /// The place of each pulse, and then the end of the bar.
  std::vector<BeatTicks> pulses() const;
  /// Whether a pulse here is one of those that carry the bar, such as the first and third of 4/4.
  bool is_strong(BeatTicks place) const;
  /// 1 on the bar line, and less for weaker places.
  double weight_at(BeatTicks place) const;
  /// Such as "3/4" or "7/8 as 3+2+2".
  std::string text() const;
  void keep(auto& state) {
    state("numerator denominator group_starts parts_a_unit", numerator, denominator, group_starts,
          parts_a_unit);
  }

  friend bool operator==(const Meter&, const Meter&) = default;
};

/// Reads 3/4, "7/8 as 2+2+3" or 2+2+3/8. Throws an Error otherwise.
Meter parse_meter(std::string_view text);
void read(const Field& field, Meter& meter);
void describe(const Meter& meter, Declaration& key);

struct Bar {
  /// From 1.
  std::int64_t number = 1;
  BeatTicks start;
  Meter meter;
  /// How many bars of this metre have come since the last change.
  std::int64_t in_meter = 0;

  BeatTicks end() const { return start + meter.length(); }
};

/// Delays the last of every few even steps, and what lies beside it in proportion. No onset passes another.
struct Swing {
  BeatTicks step = one_beat / 2;
  int steps = 2;
  BeatTicks delay;

  /// The whole share makes two such steps into a triplet.
  static constexpr Swing of(BeatTicks step, Share amount) { return {step, 2, part_of(step / 3, amount)}; }
  static constexpr Swing of_eighths(Share amount) { return of(one_beat / 2, amount); }

  BeatTicks moved(BeatTicks onset) const;
  /// Whether a place or a length is one of triplets, quintuplets or septuplets.
  bool is_tuplet(BeatTicks time) const;
  /// A tuplet stays even, and so does a pulse that does not hold whole pairs of steps, such as one of 6/8.
  BeatTicks moved_in(const Bar& bar, BeatTicks onset) const;
};

}  // namespace crosstown
