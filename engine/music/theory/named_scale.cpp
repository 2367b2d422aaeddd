#include "theory/named_scale.hpp"

#include <algorithm>
#include <cctype>

#include "core/numbers.hpp"
#include "theory/key.hpp"
#include "theory/quality.hpp"

namespace crosstown::theory {

namespace {

// Each row has all its names. Every gamelan is tuned differently, so pelog and slendro are only typical.
std::vector<NamedScale> scales_of_the_world() {
  return {{"harmonic minor, nahawand, kirwani", {0, 2, 3, 5, 7, 8, 11}},
          {"hijaz, hicaz, phrygian dominant, freygish", {0, 1, 4, 5, 7, 8, 10}},
          {"double harmonic, hijazkar, bhairav", {0, 1, 4, 5, 7, 8, 11}},
          {"nikriz, ukrainian dorian, dorian #4", {0, 2, 3, 6, 7, 9, 10}},
          {"hungarian minor, nawa athar", {0, 2, 3, 6, 7, 8, 11}},
          {"neapolitan minor", {0, 1, 3, 5, 7, 8, 11}},
          {"neapolitan major", {0, 1, 3, 5, 7, 9, 11}},
          {"altered", {0, 1, 3, 4, 6, 8, 10}},
          {"locrian #2", {0, 2, 3, 5, 6, 8, 10}},
          {"locrian #6", {0, 1, 3, 5, 6, 9, 10}},
          {"ionian #5", {0, 2, 4, 5, 8, 9, 11}},
          {"lydian #2", {0, 3, 4, 6, 7, 9, 11}},
          {"ultralocrian", {0, 1, 3, 4, 6, 8, 9}},
          {"kurd, bhairavi", {0, 1, 3, 5, 7, 8, 10}},
          {"yaman", {0, 2, 4, 6, 7, 9, 11}},
          {"kafi", {0, 2, 3, 5, 7, 9, 10}},
          {"khamaj", {0, 2, 4, 5, 7, 9, 10}},
          {"todi", {0, 1, 3, 6, 7, 8, 11}},
          {"purvi", {0, 1, 4, 6, 7, 8, 11}},
          {"marwa", {0, 1, 4, 6, 7, 9, 11}},
          {"rast", {0, 2, 4, 5, 7, 9, 11}, {0, 0, -50, 0, 0, 0, -50}},
          {"bayati", {0, 2, 3, 5, 7, 8, 10}, {0, -50, 0, 0, 0, 0, 0}},
          {"saba", {0, 2, 3, 4, 7, 8, 10}, {0, -50, 0, 0, 0, 0, 0}},
          {"pelog", {0, 1, 3, 7, 8}, {0, 20, -35, -25, -15}},
          {"slendro", {0, 2, 5, 7, 10}, {0, 35, -25, 17, -45}},
          {"pentatonic", {0, 2, 4, 7, 9}},
          {"in, miyako bushi", {0, 1, 5, 7, 8}},
          {"insen, in sen", {0, 1, 5, 7, 10}},
          {"iwato", {0, 1, 5, 6, 10}},
          {"yo", {0, 2, 5, 7, 9}},
          {"blues", {0, 3, 5, 6, 7, 10}},
          {"diminished, octatonic", {0, 2, 3, 5, 6, 8, 9, 11}}};
}

void add_modes_of(const Quality& quality, std::vector<NamedScale>& all) {
  for (const Mode& mode : quality.modes) {
    const bool is_a_key_mode =
        find_name(mode.name, enum_names<KeyMode>) || find_name(mode.name, name_array("ionian", "aeolian"));
    if (is_a_key_mode || find_name(mode.name, names_in(all))) continue;
    NamedScale& scale = all.emplace_back(NamedScale{mode.name});
    for (char& letter : scale.name) letter = static_cast<char>(std::tolower(letter));
    for (const Semitones interval : quality.intervals)
      scale.intervals.push_back(PitchClass(interval - quality.intervals[mode.degree]).number());
    std::ranges::sort(scale.intervals);
  }
}

std::vector<NamedScale> gather_named_scales() {
  std::vector<NamedScale> all;
  for (const NamedScale& row : scales_of_the_world()) {
    for (const std::string_view name : split(row.name, ","))
      all.push_back({std::string(trimmed(name)), row.intervals, row.cents});
  }
  for (const Quality& quality : built_in_qualities()) add_modes_of(quality, all);
  return all;
}

}  // namespace

const std::vector<NamedScale>& named_scales() {
  static const std::vector<NamedScale> all = gather_named_scales();
  return all;
}

}  // namespace crosstown::theory
