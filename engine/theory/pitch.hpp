// Glossary: a *pitch* is a MIDI note number (60 is C4); a *pitch class* is a pitch without its octave (0 is
// C).
#pragma once

#include <bit>
#include <compare>
#include <cstdint>
#include <string_view>

namespace crosstown::theory {

using Pitch = int;
using Semitones = int;
inline constexpr Semitones octave = 12;
inline constexpr Semitones fifth = 7;

class PitchClass {
 public:
  constexpr PitchClass() = default;
  constexpr explicit PitchClass(Pitch pitch) : number_((pitch % octave + octave) % octave) {}

  constexpr int number() const { return number_; }
  constexpr PitchClass operator+(Semitones step) const { return PitchClass(number_ + step); }
  /// The lowest pitch of this class at or above `floor`.
  constexpr Pitch from(Pitch floor) const { return floor + PitchClass(number_ - floor).number_; }
  std::string_view name() const;

  friend constexpr auto operator<=>(PitchClass, PitchClass) = default;

 private:
  int number_ = 0;
};

/// Reads C, f#, Bb, B♭ or "F sharp"; throws an Error otherwise.
PitchClass parse_pitch_class(std::string_view name);

class PitchSet {
 public:
  constexpr void add(PitchClass tone) { bits_ |= 1U << tone.number(); }
  constexpr bool contains(PitchClass tone) const { return (bits_ >> tone.number() & 1U) != 0; }
  constexpr int size() const { return std::popcount(bits_); }
  constexpr int common_with(PitchSet other) const { return std::popcount(bits_ & other.bits_); }

  friend constexpr bool operator==(PitchSet, PitchSet) = default;

 private:
  std::uint32_t bits_ = 0;
};

}  // namespace crosstown::theory
