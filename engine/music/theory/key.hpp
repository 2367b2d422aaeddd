// Keys, and how notes are spelt in them.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "core/names.hpp"
#include "theory/named_scale.hpp"
#include "theory/pitch.hpp"
#include "theory/scale.hpp"

namespace crosstown::theory {

/// Steps along the line of fifths, which tell G# from Ab: a major third is 4, and a minor third is -3.
using Fifths = int;
inline constexpr Fifths one_sharp = 7;

constexpr Semitones semitones_in(Fifths interval) { return PitchClass(interval * fifth).number(); }

/// A letter with its sharps or flats.
struct NoteName {
  Fifths from_c = 0;

  PitchClass pitch_class() const { return PitchClass(from_c * fifth); }
  /// Negative for flats.
  int sharps() const { return (from_c + 71) / 7 - 10; }
  std::string text() const;
  NoteName operator+(Fifths interval) const { return {from_c + interval}; }
  friend bool operator==(NoteName, NoteName) = default;
};

/// Takes the sharps and flats that `text` begins with, and returns their sum.
int take_accidentals(std::string_view& text);
/// Takes the note name that `text` begins with, if there is one.
std::optional<NoteName> take_note_name(std::string_view& text);

/// In order of their place on the line of fifths, so that each has one flat more than the last.
enum class KeyMode { lydian, major, mixolydian, dorian, minor, phrygian, locrian };

constexpr auto names_of(KeyMode /*unused*/) {
  return name_array("lydian", "major", "mixolydian", "dorian", "minor", "phrygian", "locrian");
}

/// A step of a key. With a sharp or flat it counts from the major scale, so b3 is the same in every mode.
struct Degree {
  /// From 0. It goes on into other octaves at either end of the scale.
  int step = 0;
  std::optional<int> sharps;
  int octaves = 0;
};

struct Key {
  NoteName tonic;
  /// For a named scale it is the nearest, which gives the signature.
  KeyMode mode = KeyMode::major;
  const NamedScale* named = nullptr;

  /// The major key with the fewest sharps or flats that has this tonic.
  static Key major_on(PitchClass tonic);

  /// The sharps in its signature; negative for flats.
  int signature() const { return tonic.from_c + 1 - static_cast<int>(mode); }
  bool is_minor() const;
  std::string text() const;
  /// Of its notes, from the tonic up.
  std::vector<Semitones> intervals() const;
  Scale scale() const;

  /// For a numeral, which counts in the nearest mode unless the scale has seven notes.
  NoteName name_of(Degree degree) const;
  /// Step 0 is the tonic at or above C4.
  Pitch pitch_of(Degree degree) const;
  /// The step at or just below a pitch.
  int step_of(Pitch pitch) const;

  friend bool operator==(Key, Key) = default;
};

/// What a scenario says. A progression may supply the mode.
struct WrittenKey {
  NoteName tonic;
  std::optional<KeyMode> mode;
  const NamedScale* named = nullptr;

  /// In the major, if it has no mode.
  Key key() const { return {tonic, mode.value_or(KeyMode::major), named}; }
  friend bool operator==(WrittenKey, WrittenKey) = default;
};

/// Reads A, F#m, "Bb minor", "D dorian" or "D hijaz". Throws an Error otherwise.
WrittenKey parse_key(std::string_view text);

/// The key on a scale's root whose signature holds most of the scale. Of two ways to write it, such as F# and
/// Gb, it takes the nearer to `home`. If `home` names a scale that has these notes, it is that scale.
Key key_around(const Scale& scale, std::optional<WrittenKey> home);

/// A name for each pitch class.
class Spelling {
 public:
  /// The notes outside the key take the names that lie nearest to it.
  explicit Spelling(Key key);

  void use(NoteName name) { names_[name.pitch_class().number()] = name; }
  /// Gives a scale of seven notes one of each letter.
  void use(NoteName root, const Scale& scale);
  NoteName name_of(PitchClass tone) const { return names_[tone.number()]; }
  /// Such as G#4.
  std::string name_of(Pitch pitch) const;
  std::string name_of(const Scale& scale) const;
  /// From C up.
  std::vector<std::string> names() const;

 private:
  std::array<NoteName, octave> names_;
};

}  // namespace crosstown::theory
