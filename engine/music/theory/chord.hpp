// Chords as musicians write them, and the scales that go with them.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "theory/key.hpp"
#include "theory/scale.hpp"

namespace crosstown::theory {

struct Chord {
  /// As it was written.
  std::string symbol;
  NoteName root;
  /// From the root, which comes first.
  std::vector<Fifths> intervals;
  NoteName bass;

  /// In the order of `intervals`, and then a bass that is not among them.
  std::vector<PitchClass> pitch_classes() const;
  PitchSet tones() const;
  /// The scale that holds the chord and keeps most of the key, with the chord's root as its own.
  Scale scale_in(Key key) const;
  /// The key's, but with the chord's notes as the chord spells them.
  Spelling spelling_in(Key key) const;
};

/// A chord symbol, or a Roman numeral that needs a key.
class ChordSymbol {
 public:
  ChordSymbol() : ChordSymbol("I") {}
  /// Reads Am7, F#m7b5, Bb/D, E7(b9), ii7, bVII or V7/vi. Throws an Error that names what it cannot read.
  explicit ChordSymbol(std::string_view text);

  const std::string& text() const { return text_; }
  bool needs_key() const { return std::holds_alternative<Degree>(root_); }
  Chord in(Key key) const;

  friend bool operator==(const ChordSymbol& a, const ChordSymbol& b) { return a.text_ == b.text_; }

 private:
  using Root = std::variant<NoteName, Degree>;

  void read_after_slash(std::string_view text);

  std::string text_;
  Root root_;
  std::vector<Fifths> intervals_;
  std::optional<Root> bass_;
  /// The chord that this one leads to, in whose major key its numeral counts: the vi of V7/vi.
  std::optional<Degree> target_;
};

/// The key of a progression: what the scenario leaves unsaid is worked out from the chords. `drawn` is the
/// tonic if nothing names one.
Key key_of(std::optional<WrittenKey> written, const std::vector<ChordSymbol>& chords, PitchClass drawn);

}  // namespace crosstown::theory
