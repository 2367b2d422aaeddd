// A rhythm is an offset and a cycle of unequal steps. It is an immutable value.
#pragma once

#include <string_view>
#include <vector>

#include "core/time.hpp"

namespace crosstown::theory {

class Rhythm {
 public:
  /// The first onset falls at `offset`, and each step is the time to the next. Steps must be positive.
  explicit Rhythm(std::vector<BeatTicks> steps, BeatTicks offset = {});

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

  friend bool operator==(const Rhythm&, const Rhythm&) = default;

 private:
  std::vector<BeatTicks> steps_;
  BeatTicks offset_;
  BeatTicks length_;
};

/// One rhythm, or every rhythm of a family. Throws an Error that suggests the nearest name.
std::vector<Rhythm> rhythms_named(std::string_view name);

}  // namespace crosstown::theory
