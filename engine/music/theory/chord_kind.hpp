// Reads what follows the root in a chord symbol, such as the m7b5 of F#m7b5.
#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

#include "theory/key.hpp"

namespace crosstown::theory {

struct ChordKind {
  /// In the order of their numbers, so the root, third, fifth and seventh come first, where it has them.
  std::vector<Fifths> intervals;
  /// How a sign was read, if musicians differ on that.
  std::string_view doubt;
};

/// `is_minor` is for a numeral in lower case. Every sign counts: one that cannot is named in an Error.
ChordKind parse_chord_kind(std::string_view kind, bool is_minor);

/// Takes the first of these that `text` begins with, in either letter case. They are given in lower case.
bool take_spelling(std::string_view& text, std::initializer_list<std::string_view> spellings);
/// Whether it begins with such a word as maj, sus or add.
bool begins_with_word(std::string_view text);

}  // namespace crosstown::theory
