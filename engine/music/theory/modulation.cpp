#include "theory/modulation.hpp"

#include <fmt/format.h>
#include <array>

#include "theory/chord_kind.hpp"

namespace crosstown::theory {

Fifths distance_to(Relation relation, Key home) {
  constexpr std::array<Fifths, 7> distances{0, 1, -1, 2, -2, -3, 3};
  const Fifths distance = distances.at(static_cast<std::size_t>(relation));
  return distance == 0 ? 0 : within(home.signature() + distance, -6, 6) - home.signature();
}

// A symbol in a songbook's own spelling, such as Lam or Fis, is followed by the semitones that it has moved.
Chord moved(const ChordSymbol& symbol, Key key, Fifths distance) {
  Chord chord = symbol.in(key);
  if (distance == 0 || symbol.needs_key()) return chord;
  const std::string root = chord.root.text();
  const std::string bass = chord.bass == chord.root ? "" : "/" + chord.bass.text();
  const std::string& text = symbol.text();
  const bool is_syllable =
      same_name(text.substr(0, 2), "fa") && !begins_with_word(std::string_view(text).substr(1));
  const bool is_plain = text.starts_with(root) && text.ends_with(bass) && !is_syllable;
  chord.root = chord.root + distance;
  chord.bass = chord.bass + distance;
  chord.symbol = is_plain
                     ? chord.root.text() + text.substr(root.size(), text.size() - root.size() - bass.size()) +
                           (bass.empty() ? "" : "/" + chord.bass.text())
                     : fmt::format("{} {:+}", text, shift_for(distance));
  return chord;
}

}  // namespace crosstown::theory
