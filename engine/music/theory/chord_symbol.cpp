#include "theory/chord_symbol.hpp"

#include <algorithm>
#include <cctype>
#include <span>

#include "core/error.hpp"
#include "core/numbers.hpp"
#include "theory/chord_kind.hpp"

namespace crosstown::theory {

namespace {

bool is_capital(std::string_view text) { return !text.empty() && text.front() >= 'A' && text.front() <= 'Z'; }

/// Fadd9 is not Fa, and Asus4 is not As: a word of a chord's kind comes before a longer name of its root.
bool takes_ending(std::string_view& text, std::string_view ending) {
  return !begins_with_word(text) && take_spelling(text, {ending});
}

std::optional<NoteName> take_syllable(std::string_view& text) {
  static constexpr std::array<std::pair<std::string_view, Fifths>, 11> syllables{{{"do", 0},
                                                                                  {"dó", 0},
                                                                                  {"re", 2},
                                                                                  {"ré", 2},
                                                                                  {"mi", 4},
                                                                                  {"fa", -1},
                                                                                  {"fá", -1},
                                                                                  {"sol", 1},
                                                                                  {"la", 3},
                                                                                  {"lá", 3},
                                                                                  {"si", 5}}};
  for (const auto& [syllable, from_c] : syllables) {
    if (syllable == "fa" && !text.empty() && begins_with_word(text.substr(1))) continue;
    if (take_spelling(text, {syllable})) return NoteName{from_c + one_sharp * take_accidentals(text)};
  }
  return std::nullopt;
}

// German and Dutch write Fis for F#, Des for Db, and Es and As for Eb and Ab.
std::optional<NoteName> take_root(std::string_view& text, const Notation& notation) {
  if (const auto name = notation.is_solfege ? take_syllable(text) : std::nullopt) return name;
  if (take_spelling(text, {"h"})) return NoteName{5 + one_sharp * take_accidentals(text)};
  const std::optional<NoteName> name = take_note_name(text);
  if (!name || name->sharps() != 0) return name;
  const std::string letter = name->text();
  if (takes_ending(text, "is")) return *name + one_sharp;
  if (takes_ending(text, "es") || ((letter == "E" || letter == "A") && takes_ending(text, "s")))
    return *name + -one_sharp;
  if (letter == "B" && notation.has_h) fail("beside an H, a B could be either note; write Bb or H");
  return name;
}

struct Figure {
  std::string_view text;
  std::size_t inversion;
  bool has_seventh;
};

/// The last two are also an added sixth and an added second.
constexpr std::array<Figure, 12> figures{{{"65", 1, true},
                                          {"6/5", 1, true},
                                          {"43", 2, true},
                                          {"4/3", 2, true},
                                          {"42", 3, true},
                                          {"4/2", 3, true},
                                          {"64", 2, false},
                                          {"6/4", 2, false},
                                          {"63", 1, false},
                                          {"6/3", 1, false},
                                          {"6", 1, false},
                                          {"2", 3, true}}};

/// The figure that ends the kind of a numeral, if one does.
std::optional<Figure> figure_in(std::string_view kind, bool takes_doubtful) {
  const std::size_t start = std::min(kind.size(), kind.find_first_of("0123456789"));
  const std::span<const Figure> known = figures;
  const auto found = std::ranges::find(known, kind.substr(start), &Figure::text);
  const bool is_changed =
      start > 0 && std::string_view("b#ds").find(kind[start - 1]) != std::string_view::npos;
  if (found == known.end() || is_changed || (found->text.size() == 1 && !takes_doubtful)) return std::nullopt;
  return *found;
}

/// Where the bass or the numeral after a slash begins. The slashes of 6/9 and 7/9/13 are part of the kind.
std::size_t slash_before_letter(std::string_view text) {
  for (std::size_t slash = text.find('/'); slash != std::string_view::npos;
       slash = text.find('/', slash + 1)) {
    std::string_view after = trimmed(text.substr(slash + 1));
    if (after.empty()) return slash;
    take_accidentals(after);
    if (after.empty() || std::isdigit(static_cast<unsigned char>(after.front())) == 0) return slash;
  }
  return text.size();
}

/// The tonic chord counts most where a progression begins or ends.
int fit_of(Key key, const std::vector<ChordSymbol>& chords) {
  const PitchSet scale = key.scale().tones();
  int fit = 0;
  for (const ChordSymbol& symbol : chords) {
    const Chord chord = symbol.in(key);
    fit += 4 * (chord.tones().common_with(scale) - chord.tones().size());
    const Fifths other_third = key.is_minor() ? 4 : -3;
    if (chord.root != key.tonic) continue;
    const int weight = &symbol == &chords.front() ? 9 : (&symbol == &chords.back() ? 6 : 1);
    fit += std::ranges::count(chord.intervals, other_third) == 0 ? weight : -3 * weight;
  }
  return fit;
}

}  // namespace

void Notation::learn_from(std::string_view symbol) {
  std::string_view rest = symbol = trimmed(symbol);
  is_solfege |= take_syllable(rest) &&
                (symbol.starts_with("DO") || !same_name(symbol.substr(0, 2), "do") || rest.starts_with('m'));
  has_h |= symbol.starts_with('H') || symbol.starts_with('h');
  has_capitals |= is_capital(symbol) && symbol.front() <= 'H';
  has_figures |=
      symbol.find_first_of("IViv") <= 1 && figure_in(symbol.substr(0, slash_before_letter(symbol)), false);
}

ChordSymbol::ChordSymbol(std::string_view text, Notation notation) : text_(trimmed(text)) {
  if (find_name(text_, name_array("N.C.", "N.C", "NC", "N/C"))) return;
  notation.learn_from(text_);
  std::string_view rest = text_;
  if (const std::optional<Numeral> numeral = take_numeral(rest)) {
    at_place({"the chord " + in_quotes(text_)}, [&] { read_numeral(*numeral, rest, notation); });
    return;
  }
  if (!take_root(rest, {.is_solfege = notation.is_solfege}))
    fail("expected a chord such as Am7, Bb/D or E7(b9), or a numeral such as ii7, not {}", in_quotes(text_));
  at_place({"the chord " + in_quotes(text_)}, [&] { read_symbol(notation); });
}

std::optional<ChordSymbol::Numeral> ChordSymbol::take_numeral(std::string_view& text) {
  static constexpr auto numerals = name_array("I", "II", "III", "IV", "V", "VI", "VII");
  std::string_view rest = text;
  const int sharps = take_accidentals(rest);
  const bool is_lower_case = rest.starts_with('i') || rest.starts_with('v');
  const std::size_t length = std::min(rest.size(), rest.find_first_not_of(is_lower_case ? "iv" : "IV"));
  const auto step = find_name(rest.substr(0, length), numerals);
  if (!step) return std::nullopt;
  text = rest.substr(length);
  return Numeral{{static_cast<int>(*step), sharps != 0 ? std::optional(sharps) : std::nullopt},
                 is_lower_case};
}

void ChordSymbol::read_symbol(const Notation& notation) {
  std::string_view rest = text_;
  root_ = *take_root(rest, notation);
  const std::size_t slash = slash_before_letter(rest);
  const bool names_its_third = !rest.empty() && std::isalpha(static_cast<unsigned char>(rest.front())) != 0 &&
                               !rest.starts_with("add");
  read_kind(rest.substr(0, slash), notation.has_capitals && !is_capital(text_) && !names_its_third);
  if (text_.starts_with("Do") && !notation.is_solfege)
    doubt_ = fmt::format("{} is read as a diminished D; write Ddim for that, or DO if C is meant",
                         in_quotes(text_));
  if (slash == rest.size()) return;
  const std::string_view after = rest = trimmed(rest.substr(slash + 1));
  bass_ = take_root(rest, notation);
  if (!bass_ || !rest.empty())
    fail("after the slash, expected a note for the bass, not {}", in_quotes(after));
}

void ChordSymbol::read_numeral(Numeral numeral, std::string_view rest, const Notation& notation) {
  std::string_view kind = rest.substr(0, slash_before_letter(rest));
  rest.remove_prefix(kind.size());
  const std::optional<Figure> figure = figure_in(kind, notation.has_figures);
  if (const std::size_t slash = kind.rfind('/'); !figure && slash != std::string_view::npos) {
    std::string_view degree = kind.substr(slash + 1);
    const int sharps = take_accidentals(degree);
    if (degree.size() == 1 && degree >= "1" && degree <= "7") {
      bass_ = Degree{degree.front() - '1', sharps != 0 ? std::optional(sharps) : std::nullopt};
      kind = kind.substr(0, slash);
    } else if (kind.find_first_of("0123456789") > slash) {
      fail("after the slash, expected a degree for the bass from 1 to 7, not {}",
           in_quotes(kind.substr(slash + 1)));
    }
  }
  if (figure) kind.remove_suffix(figure->text.size());
  read_kind(fmt::format("{}{}", kind, figure && figure->has_seventh ? "7" : ""), numeral.is_lower_case);
  if (figure && figure->inversion >= intervals_.size()) fail("it has too few notes for that figure");
  if (figure) inversion_ = figure->inversion;

  // A diminished chord on the sixth or the seventh stands on the raised note, in a minor key too.
  if (numeral.degree.step >= 5 && std::ranges::count(intervals_, -6) > 0)
    numeral.degree.sharps = numeral.degree.sharps.value_or(0);
  root_ = numeral.degree;
  read_targets(rest);
}

void ChordSymbol::read_targets(std::string_view rest) {
  while (!rest.empty()) {
    const std::string_view after = rest.substr(1);
    rest = after;
    const std::optional<Numeral> target = take_numeral(rest);
    if (!target || !(rest.empty() || rest.starts_with('/')))
      fail("after the slash, expected a degree for the bass or a numeral to lead to, not {}",
           in_quotes(after));
    targets_.insert(targets_.begin(), *target);
  }
}

void ChordSymbol::read_kind(std::string_view kind, bool is_minor) {
  ChordKind read = parse_chord_kind(kind, is_minor);
  intervals_ = std::move(read.intervals);
  if (!read.doubt.empty()) doubt_ = fmt::format("in {}, {}", in_quotes(text_), read.doubt);
}

Chord ChordSymbol::in(Key key) const {
  if (is_silent())
    return {text_,
            key.tonic,
            {0, key.name_of({2}).from_c - key.tonic.from_c, key.name_of({4}).from_c - key.tonic.from_c},
            key.tonic,
            true};
  // The spelling is kept within double sharps and flats, however long the chain.
  for (const Numeral& target : targets_)
    key = {{within(key.name_of(target.degree).from_c, -11, 13)},
           target.is_lower_case ? KeyMode::minor : KeyMode::major};
  const auto named = [&](const Root& root) {
    return std::holds_alternative<Degree>(root) ? key.name_of(std::get<Degree>(root))
                                                : std::get<NoteName>(root);
  };
  return {text_, named(root_), intervals_, bass_ ? named(*bass_) : named(root_) + intervals_[inversion_]};
}

// MI and mi are the chord of E as well as the word for minor, so neither follows a space.
bool continues_chord(std::string_view word) {
  std::string_view rest = word;
  const bool is_changed_number =
      take_accidentals(rest) != 0 && (word.starts_with('b') ? rest == "9" || rest == "13" || rest == "6"
                                                            : rest.find_first_of("0123456789") == 0);
  const bool may_be_e = same_name(word.substr(0, 2), "mi") && !same_name(word.substr(0, 3), "min");
  return is_changed_number || word.starts_with('(') || (begins_with_word(word) && !may_be_e);
}

Key key_of(std::optional<WrittenKey> written, std::vector<ChordSymbol> chords, PitchClass drawn) {
  if (written && written->mode) return written->key();
  std::erase_if(chords, [](const ChordSymbol& chord) { return chord.is_silent(); });
  std::vector<NoteName> tonics;
  for (const ChordSymbol& chord : chords) {
    if (!written && !chord.needs_key() && std::ranges::count(tonics, chord.in({}).root) == 0)
      tonics.push_back(chord.in({}).root);
  }
  if (tonics.empty()) tonics = {written ? written->tonic : Key::major_on(drawn).tonic};
  std::vector<Key> keys;
  for (const NoteName tonic : tonics)
    keys.insert(keys.end(), {{tonic, KeyMode::major}, {tonic, KeyMode::minor}});
  Key best = std::ranges::max(keys, {}, [&](Key key) { return fit_of(key, chords); });
  // Nobody writes in Db minor.
  if (!written && !chords.empty() && chords.front().needs_key() && best.signature() < -6)
    best.tonic = best.tonic + octave;
  return best;
}

}  // namespace crosstown::theory
