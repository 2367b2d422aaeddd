#include "theory/pitch.hpp"

#include <utility>

#include "core/error.hpp"
#include "core/maths.hpp"
#include "core/names.hpp"
#include "core/numbers.hpp"

namespace crosstown::theory {

std::string_view PitchClass::name() const {
  static constexpr auto names = name_array("C", "Db", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B");
  return names[number_];
}

PitchClass parse_pitch_class(std::string_view name) {
  static constexpr auto letters = name_array("C", "D", "E", "F", "G", "A", "B");
  static constexpr std::array naturals{0, 2, 4, 5, 7, 9, 11};
  static constexpr std::array<std::pair<std::string_view, Semitones>, 7> accidentals{
      {{"", 0}, {"#", 1}, {"♯", 1}, {" sharp", 1}, {"b", -1}, {"♭", -1}, {" flat", -1}}};
  name = trimmed(name);
  if (const auto letter = find_name(name.substr(0, 1), letters)) {
    for (const auto& [sign, step] : accidentals) {
      if (same_name(name.substr(1), sign)) return PitchClass(naturals[*letter] + step);
    }
  }
  fail("expected a note name without an octave, such as C, F# or Bb, not {}", in_quotes(name));
}

static Pitch parse_pitch_within(std::string_view name, Pitch low, Pitch high) {
  name = trimmed(name);
  const std::size_t digits = name.find_first_of("-0123456789");
  if (digits == 0) return parse_whole(name, low, high);
  const bool is_lowest = name.ends_with("-1") && digits + 2 == name.size();
  if (!is_lowest && (digits == std::string_view::npos || digits + 1 != name.size() || name.ends_with('-')))
    fail("expected a note with its octave, such as C4 or Bb2, not {}", in_quotes(name));
  // The octave belongs to the letter: Cb4 is a semitone under C4.
  const Pitch natural =
      parse_pitch_class(name.substr(0, 1)).from(is_lowest ? 0 : octave * (name.back() - '0' + 1));
  const Pitch pitch = parse_pitch_class(name.substr(0, digits)).from(natural - 1);
  if (pitch < low || pitch > high)
    fail("{} is outside the limit of {} to {}", in_quotes(name), pitch_name(low), pitch_name(high));
  return pitch;
}

Pitch parse_pitch(std::string_view name) { return parse_pitch_within(name, 24, 108); }
Pitch parse_any_pitch(std::string_view name) { return parse_pitch_within(name, 0, 127); }

std::string pitch_name(Pitch pitch) {
  return fmt::format("{}{}", PitchClass(pitch).name(), pitch / octave - 1);
}

double just_cents(Pitch pitch, PitchClass root) {
  static constexpr std::array<double, octave> ratios{1,       16.0 / 15, 9.0 / 8,   6.0 / 5,
                                                     5.0 / 4, 4.0 / 3,   45.0 / 32, 3.0 / 2,
                                                     8.0 / 5, 5.0 / 3,   9.0 / 5,   15.0 / 8};
  const Semitones interval = PitchClass(pitch - root.number()).number();
  return 1200 * maths::log2(ratios[interval]) - 100 * interval;
}

}  // namespace crosstown::theory
