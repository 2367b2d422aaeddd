#include "theory/key.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cctype>

#include "core/error.hpp"
#include "core/numbers.hpp"
#include "core/types.hpp"

namespace crosstown::theory {

namespace {

constexpr int steps_an_octave = 7;
constexpr std::string_view letters_by_fifths = "FCGDAEB";

int within_octave(int step) { return (step % steps_an_octave + steps_an_octave) % steps_an_octave; }

/// From the tonic, in a mode whose flattest note lies so many fifths below it.
Fifths interval_of(int step, KeyMode mode) {
  const int flats = static_cast<int>(mode);
  return (2 * within_octave(step) + flats) % steps_an_octave - flats;
}

constexpr std::array commonest_modes{KeyMode::major,  KeyMode::minor,    KeyMode::mixolydian, KeyMode::dorian,
                                     KeyMode::lydian, KeyMode::phrygian, KeyMode::locrian};

WrittenKey key_in(const NamedScale& scale, NoteName tonic) {
  const Key own{tonic, {}, &scale};
  const auto likeness = [&](KeyMode mode) {
    const Key other{tonic, mode};
    return 2 * other.scale().tones().common_with(own.scale().tones()) +
           (other.is_minor() == own.is_minor() ? 1 : 0);
  };
  return {tonic, std::ranges::max(commonest_modes, {}, likeness), &scale};
}

}  // namespace

std::string NoteName::text() const {
  return letters_by_fifths[from_c + 1 - one_sharp * sharps()] +
         std::string(std::abs(sharps()), sharps() > 0 ? '#' : 'b');
}

int take_accidentals(std::string_view& text) {
  static constexpr std::array<std::pair<std::string_view, int>, 4> signs{
      {{"#", 1}, {"♯", 1}, {"b", -1}, {"♭", -1}}};
  int sharps = 0;
  for (int count = 0; count < 2; ++count) {
    const auto sign =
        std::ranges::find_if(signs, [&](const auto& one) { return text.starts_with(one.first); });
    if (sign == signs.end()) break;
    text.remove_prefix(sign->first.size());
    sharps += sign->second;
  }
  return sharps;
}

std::optional<NoteName> take_note_name(std::string_view& text) {
  const auto letter = find_name(text.substr(0, 1), name_array("F", "C", "G", "D", "A", "E", "B"));
  if (!letter) return std::nullopt;
  text.remove_prefix(1);
  return NoteName{static_cast<int>(*letter) - 1 + one_sharp * take_accidentals(text)};
}

Key Key::major_on(PitchClass tonic) { return {{PitchClass(tonic.number() * fifth).from(-5)}}; }

bool Key::is_minor() const {
  if (named == nullptr) return mode >= KeyMode::dorian;
  return std::ranges::count(named->intervals, 3) > std::ranges::count(named->intervals, 4);
}

std::string Key::text() const {
  return scale().name([this](PitchClass /*tonic*/) { return tonic.text(); });
}

std::vector<Semitones> Key::intervals() const {
  if (named != nullptr) return named->intervals;
  std::vector<Semitones> all(steps_an_octave);
  for (int step = 0; step < steps_an_octave; ++step) all[step] = semitones_in(interval_of(step, mode));
  return all;
}

Scale Key::scale() const {
  return {tonic.pitch_class(), named != nullptr ? named->name : std::string(crosstown::name_of(mode)),
          intervals()};
}

NoteName Key::name_of(Degree degree) const {
  const Fifths in_major = interval_of(degree.step, KeyMode::major);
  if (degree.sharps) return tonic + in_major + one_sharp * *degree.sharps;
  if (named == nullptr || named->intervals.size() != steps_an_octave)
    return tonic + interval_of(degree.step, mode);
  return tonic + in_major +
         one_sharp * (named->intervals[within_octave(degree.step)] - semitones_in(in_major));
}

Pitch Key::pitch_of(Degree degree) const {
  constexpr Pitch middle_c = 60;
  const std::vector<Semitones> steps = (degree.sharps ? Key{} : *this).intervals();
  const auto count = static_cast<int>(steps.size());
  const int step = (degree.step % count + count) % count;
  return tonic.pitch_class().from(middle_c) + octave * ((degree.step - step) / count + degree.octaves) +
         steps[step] + degree.sharps.value_or(0);
}

int Key::step_of(Pitch pitch) const {
  int step = (pitch - pitch_of({})) * scale().tones().size() / octave + 3;
  while (pitch_of({step}) > pitch) --step;
  return step;
}

WrittenKey parse_key(std::string_view text) {
  std::string_view rest = trimmed(text);
  std::optional<NoteName> tonic = take_note_name(rest);
  for (const auto& [word, interval] :
       {std::pair<std::string_view, Fifths>{" sharp", one_sharp}, {" flat", -one_sharp}}) {
    if (!tonic || !same_name(rest.substr(0, word.size()), word)) continue;
    tonic = *tonic + interval;
    rest.remove_prefix(word.size());
  }
  rest = trimmed(rest);
  if (tonic && rest.empty()) return {*tonic};
  if (tonic && (rest == "m" || find_name(rest, name_array("min", "aeolian"))))
    return {*tonic, KeyMode::minor};
  if (tonic && (rest == "M" || find_name(rest, name_array("maj", "ionian")))) return {*tonic, KeyMode::major};
  if (tonic && same_name(rest, "natural minor")) return {*tonic, KeyMode::minor};
  std::vector<std::string_view> names = names_in(named_scales());
  names.insert(names.end(), enum_names<KeyMode>.begin(), enum_names<KeyMode>.end());
  if (tonic && near_name(rest, names) && std::isdigit(static_cast<unsigned char>(rest.front())) == 0) {
    const std::size_t index = require_name("scale", rest, names);
    if (index < named_scales().size()) return key_in(named_scales()[index], *tonic);
    return {*tonic, static_cast<KeyMode>(index - named_scales().size())};
  }
  fail(
      "expected a note name without an octave, such as C, F# or Bb, or a key such as Am or D dorian, not {}; "
      "crosstown list scales names the rest",
      in_quotes(text));
}

Key key_around(const Scale& scale, std::optional<WrittenKey> home) {
  constexpr int most_signs = 7;
  for (const Fifths move : {0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6}) {
    if (!home || home->named == nullptr) break;
    const Key moved{home->tonic + move, home->key().mode, home->named};
    if (moved.scale().tones() == scale.tones()) return moved;
  }
  const int near = home ? home->key().signature() : 0;
  std::vector<Key> keys;
  for (const Fifths other_name : {0, -octave, octave}) {
    for (const KeyMode mode : commonest_modes) {
      const Key key{Key::major_on(scale.root()).tonic + other_name, mode};
      if (std::abs(key.signature()) <= most_signs) keys.push_back(key);
    }
  }
  const auto shared = [&](Key key) { return key.scale().tones().common_with(scale.tones()); };
  const KeyMode mode = std::ranges::max(keys, {}, shared).mode;
  std::erase_if(keys, [&](Key key) { return key.mode != mode; });
  return std::ranges::min(keys, {}, [&](Key key) { return std::abs(key.signature() - near); });
}

void Spelling::use(NoteName root, const Scale& scale) {
  const std::vector<PitchClass> tones = scale.pitch_classes();
  for (int step = 0; tones.size() == steps_an_octave && step < steps_an_octave; ++step) {
    for (const int sharps : {-1, 0, 1}) {
      const NoteName name = Key{root}.name_of({step, sharps});
      if (name.pitch_class() == tones[step]) use(name);
    }
  }
}

// A minor key leans to the sharp side, for its leading note.
Spelling::Spelling(Key key) {
  const Fifths flattest = key.signature() - (key.mode >= KeyMode::dorian ? 3 : 4);
  for (Fifths place = flattest; place < flattest + octave; ++place) use({place});
  if (key.named != nullptr) use(key.tonic, key.scale());
}

std::string Spelling::name_of(Pitch pitch) const {
  const NoteName name = name_of(PitchClass(pitch));
  return fmt::format("{}{}", name.text(), (pitch - name.sharps() + octave) / octave - 2);
}

std::string Spelling::name_of(const Scale& scale) const {
  return scale.name([this](PitchClass tone) { return name_of(tone).text(); });
}

std::vector<std::string> Spelling::names() const { return mapped(names_, &NoteName::text); }

}  // namespace crosstown::theory
