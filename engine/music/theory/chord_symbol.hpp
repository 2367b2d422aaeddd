// Chords as musicians write them: symbols, and Roman numerals that need a key.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "theory/chord.hpp"

namespace crosstown::theory {

/// What the chords of one progression show of how to read each other.
struct Notation {
  /// With Sol or La about, Do is C, and not a diminished D.
  bool is_solfege = false;
  /// With H about, B may mean B flat.
  bool has_h = false;
  /// Among capitals, a small letter is a minor chord.
  bool has_capitals = false;
  /// With V65 or I64 about, I6 is an inversion, and not an added sixth.
  bool has_figures = false;

  void learn_from(std::string_view symbol);
};

class ChordSymbol {
 public:
  ChordSymbol() : ChordSymbol("I") {}
  /// Reads Am7, F#m7b5, Bb/D, E7(b9), ii7, bVII, V65/vi or N.C. Throws an Error that names what it cannot
  /// read.
  explicit ChordSymbol(std::string_view text, Notation notation = {});

  const std::string& text() const { return text_; }
  /// A sentence on how it was read, if musicians differ on that.
  const std::string& doubt() const { return doubt_; }
  bool is_silent() const { return intervals_.empty(); }
  bool needs_key() const { return std::holds_alternative<Degree>(root_); }
  Chord in(Key key) const;

  friend bool operator==(const ChordSymbol& a, const ChordSymbol& b) {
    return a.text_ == b.text_ && a.intervals_ == b.intervals_;
  }

  void keep(auto& state) {
    state("text root intervals bass inversion targets", text_, root_, intervals_, bass_, inversion_,
          targets_);
  }

 private:
  using Root = std::variant<NoteName, Degree>;

  struct Numeral {
    Degree degree;
    bool is_lower_case;

    void keep(auto& state) { state("degree is_lower_case", degree, is_lower_case); }
  };

  static std::optional<Numeral> take_numeral(std::string_view& text);
  void read_numeral(Numeral numeral, std::string_view rest, const Notation& notation);
  void read_targets(std::string_view rest);
  void read_symbol(const Notation& notation);
  void read_kind(std::string_view kind, bool is_minor);

  std::string text_;
  std::string doubt_;
  Root root_ = Degree{};
  std::vector<Fifths> intervals_;
  std::optional<Root> bass_;
  /// Which of the intervals is in the bass, by a figure.
  std::size_t inversion_ = 0;
  /// The chords that this one leads to, in whose keys its numeral counts: the vi of V7/vi. The last comes
  /// first.
  std::vector<Numeral> targets_;
};

/// Whether a word is more of the symbol before it, as add9 or maj7 is, and no chord of its own.
bool continues_chord(std::string_view word);

/// The key of a progression: what the scenario leaves unsaid is worked out from the chords. `drawn` is the
/// tonic if nothing names one.
Key key_of(std::optional<WrittenKey> written, std::vector<ChordSymbol> chords, PitchClass drawn);

}  // namespace crosstown::theory
