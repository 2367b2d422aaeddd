#include "theory/chord.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/numbers.hpp"
#include "theory/chord_kind.hpp"

namespace crosstown::theory {

namespace {

struct Numeral {
  Degree degree;
  bool is_lower_case;
};

std::optional<Numeral> take_numeral(std::string_view& text) {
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

struct ScaleFamily {
  std::array<Semitones, 7> intervals;
  std::array<std::string_view, 7> modes;
  /// In quarters of a tone shared with the key.
  int strangeness;
};

constexpr std::array scale_families{
    ScaleFamily{{0, 2, 4, 5, 7, 9, 11},
                {"Ionian", "Dorian", "Phrygian", "Lydian", "Mixolydian", "Aeolian", "Locrian"},
                0},
    ScaleFamily{{0, 2, 3, 5, 7, 9, 11},
                {"Melodic Minor", "Dorian b2", "Lydian Augmented", "Lydian Dominant", "Mixolydian b6",
                 "Locrian #2", "Altered"},
                3},
    ScaleFamily{{0, 2, 3, 5, 7, 8, 11},
                {"Harmonic Minor", "Locrian #6", "Ionian #5", "Dorian #4", "Phrygian Dominant", "Lydian #2",
                 "Ultralocrian"},
                3}};

/// For a chord that no scale holds: its own notes, and those of the key that rub against none of them.
Scale scale_around(const Chord& chord, Key key, LowVoicing low) {
  std::vector<PitchClass> tones = chord.pitch_classes();
  const PitchSet own = chord.tones();
  for (const PitchClass tone : key.scale().pitch_classes()) {
    if (!own.contains(tone + 1) && !own.contains(tone + -1)) tones.push_back(tone);
  }
  std::vector<Semitones> intervals;
  intervals.reserve(tones.size());
  for (const PitchClass tone : tones) intervals.push_back(tone.number() - tones.front().number());
  return {tones.front(), "", intervals, low};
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

std::vector<PitchClass> Chord::pitch_classes() const {
  std::vector<PitchClass> all;
  const auto add = [&](NoteName name) {
    if (std::ranges::count(all, name.pitch_class()) == 0) all.push_back(name.pitch_class());
  };
  for (const Fifths interval : intervals) add(root + interval);
  add(bass);
  return all;
}

PitchSet Chord::tones() const {
  PitchSet set;
  for (const PitchClass tone : pitch_classes()) set.add(tone);
  return set;
}

Scale Chord::scale_in(Key key) const {
  const PitchSet own = tones();
  const PitchSet of_key = key.scale().tones();
  const LowVoicing low = bass == root && own.contains(root.pitch_class() + fifth)
                             ? LowVoicing::roots_and_fifths
                             : LowVoicing::roots;
  std::optional<Scale> best;
  int most = 0;
  for (const ScaleFamily& family : scale_families) {
    for (std::size_t mode = 0; mode < family.modes.size(); ++mode) {
      std::array intervals_of_mode = family.intervals;
      for (Semitones& interval : intervals_of_mode) interval -= family.intervals[mode];
      Scale scale(root.pitch_class(), std::string(family.modes[mode]), intervals_of_mode, low);
      const int fit = 4 * scale.tones().common_with(of_key) - family.strangeness;
      if (scale.tones().common_with(own) < own.size() || (best && fit <= most)) continue;
      best = std::move(scale);
      most = fit;
    }
  }
  return best ? *best : scale_around(*this, key, low);
}

Spelling Chord::spelling_in(Key key) const {
  Spelling spelling(key);
  spelling.use(root, scale_in(key));
  spelling.use(bass);
  for (const Fifths interval : intervals) spelling.use(root + interval);
  return spelling;
}

ChordSymbol::ChordSymbol(std::string_view text) : text_(trimmed(text)) {
  std::string_view rest = text_;
  const std::size_t slash = rest.ends_with("6/9") ? std::string_view::npos : rest.rfind('/');
  rest = rest.substr(0, slash);
  const std::optional<Numeral> numeral = take_numeral(rest);
  const std::optional<NoteName> name = numeral ? std::nullopt : take_note_name(rest);
  if (!numeral && !name)
    fail("expected a chord such as Am7, Bb/D or E7(b9), or a numeral such as ii7, not {}", in_quotes(text_));
  root_ = numeral ? Root{numeral->degree} : Root{*name};
  intervals_ = at_place({"the chord " + in_quotes(text_)},
                        [&] { return intervals_of_kind(rest, numeral && numeral->is_lower_case); });
  // A diminished chord on the seventh stands on the leading note, in a minor key too.
  if (numeral && numeral->degree.step == 6 && std::ranges::count(intervals_, -6) > 0)
    root_ = Degree{6, numeral->degree.sharps.value_or(0)};
  if (slash != std::string_view::npos) read_after_slash(std::string_view(text_).substr(slash + 1));
}

void ChordSymbol::read_after_slash(std::string_view text) {
  std::string_view rest = text;
  if (!needs_key()) {
    bass_ = take_note_name(rest);
  } else if (const auto numeral = take_numeral(rest)) {
    target_ = numeral->degree;
  } else if (const int sharps = take_accidentals(rest); rest.size() == 1 && rest >= "1" && rest <= "7") {
    bass_ = Degree{rest.front() - '1', sharps != 0 ? std::optional(sharps) : std::nullopt};
    rest = {};
  }
  if ((!bass_ && !target_) || !rest.empty())
    fail("the chord {}: after the slash, expected {}, not {}", in_quotes(text_),
         needs_key() ? "a degree for the bass or a numeral to lead to" : "a note for the bass",
         in_quotes(text));
}

Chord ChordSymbol::in(Key key) const {
  if (target_) key = {key.name_of(*target_)};
  const auto named = [&](const Root& root) {
    return std::holds_alternative<Degree>(root) ? key.name_of(std::get<Degree>(root))
                                                : std::get<NoteName>(root);
  };
  return {text_, named(root_), intervals_, named(bass_.value_or(root_))};
}

Key key_of(std::optional<WrittenKey> written, const std::vector<ChordSymbol>& chords, PitchClass drawn) {
  if (written && written->mode) return {written->tonic, *written->mode};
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
