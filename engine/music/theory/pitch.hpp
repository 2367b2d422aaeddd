// Glossary: a *pitch* is a MIDI note number (60 is C4); a *pitch class* is a pitch without its octave (0 is
// C).
#pragma once

#include <bit>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace crosstown::theory {

using Pitch = int;
using Semitones = int;
inline constexpr Semitones octave = 12;
inline constexpr Semitones fifth = 7;

/// A semitone or a minor ninth, up or down.
constexpr bool is_harsh(Semitones interval) {
  const Semitones size = interval < 0 ? -interval : interval;
  return size == 1 || size == octave + 1;
}

class PitchClass {
 public:
  constexpr PitchClass() = default;
  constexpr explicit PitchClass(Pitch pitch) : number_((pitch % octave + octave) % octave) {}

  constexpr int number() const { return number_; }
  constexpr PitchClass operator+(Semitones step) const { return PitchClass(number_ + step); }
  /// The lowest pitch of this class at or above `floor`.
  constexpr Pitch from(Pitch floor) const { return floor + PitchClass(number_ - floor).number_; }
  std::string_view name() const;
  void keep(auto& state) {
    state.whole(number_);
    *this = PitchClass(number_);
  }

  friend constexpr auto operator<=>(PitchClass, PitchClass) = default;

 private:
  int number_ = 0;
};

/// Reads C, f#, Bb, B♭ or "F sharp"; throws an Error otherwise.
PitchClass parse_pitch_class(std::string_view name);

/// Reads a name with an octave, such as C4 or Bb2, or a MIDI note number. C1 to C8.
Pitch parse_pitch(std::string_view name);

/// The same, for any key of a MIDI keyboard: C-1 to G9.
Pitch parse_any_pitch(std::string_view name);

/// Such as C4 or Bb2.
std::string pitch_name(Pitch pitch);

/// The same pitch class, moved by octaves into a range of an octave or more.
constexpr Pitch within(Pitch pitch, Pitch low, Pitch high) {
  while (pitch < low) pitch += octave;
  while (pitch > high) pitch -= octave;
  return pitch;
}

/// How far five-limit just intonation on `root` lies from the tempered pitch.
double just_cents(Pitch pitch, PitchClass root);

class PitchSet {
 public:
  constexpr void add(PitchClass tone) { bits_ |= 1U << tone.number(); }
  constexpr bool contains(PitchClass tone) const { return (bits_ >> tone.number() & 1U) != 0; }
  constexpr int size() const { return std::popcount(bits_); }
  constexpr int common_with(PitchSet other) const { return std::popcount(bits_ & other.bits_); }

  /// The closest pitch of the set, which is not empty. Of two equally close, `lean` picks: down if negative.
  constexpr Pitch nearest(Pitch pitch, int lean = -1) const {
    for (Semitones distance = 0;; distance += lean < 0 ? -1 : 1) {
      if (contains(PitchClass(pitch + distance))) return pitch + distance;
      if (contains(PitchClass(pitch - distance))) return pitch - distance;
    }
  }

  /// So many of the set's tones up from a pitch, or down if negative.
  constexpr Pitch climb(Pitch pitch, int rungs) const {
    for (int left = rungs < 0 ? -rungs : rungs; left > 0;) {
      pitch += rungs > 0 ? 1 : -1;
      if (contains(PitchClass(pitch))) --left;
    }
    return pitch;
  }

  void keep(auto& state) { state.whole(bits_); }

  friend constexpr bool operator==(PitchSet, PitchSet) = default;

 private:
  std::uint32_t bits_ = 0;
};

}  // namespace crosstown::theory
