// A rhythm is an offset and a cycle of unequal steps. It is an immutable value.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/random.hpp"
#include "core/time.hpp"

namespace crosstown::theory {

class Rhythm {
 public:
  /// The first onset falls at `offset`, and each step is the time to the next. Steps must be positive.
  explicit Rhythm(std::vector<BeatTicks> steps, BeatTicks offset = {});
  Rhythm() : Rhythm(std::vector{one_beat}) {}

  void keep(auto& state) {
    state("steps offset", steps_, offset_);
    *this = Rhythm(steps_, offset_);
  }

  const std::vector<BeatTicks>& steps() const { return steps_; }
  BeatTicks offset() const { return offset_; }
  BeatTicks length() const { return length_; }

  /// The coarsest division of the beat that holds every onset.
  BeatTicks grid() const;

  struct Onset {
    BeatTicks at;
    BeatTicks step;
  };
  /// Cycles are counted from beat 0, so a rhythm that enters late is still in phase with the bar.
  Onset first_onset_from(BeatTicks time) const;

  /// From `start`, and before `end`.
  std::vector<Onset> onsets_between(BeatTicks start, BeatTicks end) const;

  /// Cut short, or repeated, to this length.
  Rhythm cropped(BeatTicks length) const;
  /// Begins this many steps later in the cycle.
  Rhythm rotated(int places) const;
  Rhythm scaled_by(double factor) const;
  /// Delays the middle of each beat. The whole share makes eighths into triplets.
  Rhythm swung(Share amount) const;
  /// Moves each onset but the first by up to this share of the shorter step beside it. The length stays.
  Rhythm with_noise(Share amount, Rng& rng) const;

  friend bool operator==(const Rhythm&, const Rhythm&) = default;

 private:
  std::vector<BeatTicks> steps_;
  BeatTicks offset_;
  BeatTicks length_;
};

/// Spreads `hits` over `slots` as evenly as they go, from the first.
struct Gate {
  int hits = 1;
  int slots = 1;

  constexpr bool is_open(int slot) const { return slot % slots * hits % slots < hits; }
};

Rhythm euclidean(Gate gate, BeatTicks slot);
/// The first with the shortest cycle. There must be one.
const Rhythm& shortest(std::span<const Rhythm> rhythms);

/// One rhythm, or every rhythm of a family. Throws an Error that suggests the nearest name.
std::vector<Rhythm> rhythms_named(std::string_view name);
std::vector<std::string_view> rhythm_names();

}  // namespace crosstown::theory
