#include "theory/pitch.hpp"

#include <utility>

#include "core/error.hpp"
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

}  // namespace crosstown::theory
