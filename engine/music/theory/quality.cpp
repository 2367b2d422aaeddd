#include "theory/quality.hpp"

namespace crosstown::theory {

namespace {

Scale scale_on(PitchClass root, const Quality& quality, const Mode& mode) {
  std::vector<Semitones> from_root = quality.intervals;
  for (Semitones& interval : from_root) interval -= quality.intervals[mode.degree];
  return {root, mode.name, from_root, quality.low_voicing};
}

/// One name a degree; an empty name leaves out a mode that has no use as a home.
Quality family(std::vector<Semitones> intervals, const std::vector<std::string>& mode_names,
               LowVoicing low_voicing = LowVoicing::roots) {
  Quality quality{.intervals = std::move(intervals), .low_voicing = low_voicing};
  for (int degree = 0; degree < std::ssize(mode_names); ++degree) {
    if (!mode_names[degree].empty()) quality.modes.push_back({mode_names[degree], degree});
  }
  return quality;
}

Quality keyed(std::string name, Keying keying, Quality quality) {
  quality.name = std::move(name);
  quality.keying = keying;
  return quality;
}

Quality in_every_key(const std::string& name, std::vector<Semitones> intervals,
                     LowVoicing low_voicing = LowVoicing::roots_and_fifths) {
  return keyed(name, Keying::chromatic, family(std::move(intervals), {name}, low_voicing));
}

std::vector<Quality> make_qualities() {
  constexpr auto fifths = LowVoicing::roots_and_fifths;
  const Quality major =
      family({0, 2, 4, 5, 7, 9, 11},
             {"Ionian", "Dorian", "Phrygian", "Lydian", "Mixolydian", "Aeolian", "Locrian"}, fifths);
  const Quality minor =
      family({0, 2, 3, 5, 7, 8, 10},
             {"Aeolian", "Locrian", "Ionian", "Dorian", "Phrygian", "Lydian", "Mixolydian"}, fifths);
  const Quality melodic = family({0, 2, 3, 5, 7, 9, 11}, {"Melodic Minor", "Dorian b2", "Lydian Augmented",
                                                          "Lydian Dominant", "Mixolydian b6", "", ""});
  const Quality pentatonic = family({0, 2, 4, 7, 9},
                                    {"Major Pentatonic", "Suspended Pentatonic", "Blues Minor Pentatonic",
                                     "Blues Major Pentatonic", "Minor Pentatonic"},
                                    fifths);
  return {
      keyed("Major", Keying::keyless, major),
      keyed("Major Relative", Keying::keyful, major),
      keyed("Major Chromodal", Keying::chromodal, major),
      keyed("Minor", Keying::keyful, minor),
      keyed("Minor Chromodal", Keying::chromodal, minor),
      keyed("Melodic Minor", Keying::chromatic, melodic),
      keyed("Melodic Minor Modes", Keying::keyless, melodic),
      keyed("Penta", Keying::keyless, pentatonic),
      keyed("Penta Relative", Keying::keyful, pentatonic),
      keyed("Penta Chromodal", Keying::chromodal, pentatonic),
      in_every_key("Harmonic Minor", {0, 2, 3, 5, 7, 8, 11}, LowVoicing::roots),
      in_every_key("Harmonic Major", {0, 2, 4, 5, 7, 8, 11}, LowVoicing::roots),
      in_every_key("Major Pentatonic", {0, 2, 4, 7, 9}),
      in_every_key("Minor Pentatonic", {0, 3, 5, 7, 10}),
      in_every_key("Quartal", {0, 3, 5, 8, 10}, LowVoicing::roots),  // Four stacked fourths.
      in_every_key("Overtone", {0, 2, 4, 6, 7, 9, 10}),              // Harmonics 8 to 14, tempered.
      in_every_key("Lydian", {0, 2, 4, 6, 7, 9, 11}),
      in_every_key("Dorian", {0, 2, 3, 5, 7, 9, 10}),
      in_every_key("Major Hexatonic", {0, 2, 4, 5, 7, 9}),
      in_every_key("Minor Hexatonic", {0, 2, 3, 5, 7, 10}),
      in_every_key("Major Ninth", {0, 2, 4, 7, 11}),
      in_every_key("Minor Ninth", {0, 2, 3, 7, 10}),
      in_every_key("Hirajoshi", {0, 2, 3, 7, 8}),
      in_every_key("Whole Tone", {0, 2, 4, 6, 8, 10}, LowVoicing::roots),
  };
}

}  // namespace

const std::vector<Quality>& built_in_qualities() {
  static const std::vector<Quality> qualities = make_qualities();
  return qualities;
}

std::vector<Scale> Quality::scales(PitchClass key) const {
  const bool every_key = keying == Keying::chromatic || keying == Keying::chromodal;
  std::vector<Scale> result;
  for (Semitones shift = 0; shift < (every_key ? octave : 1); ++shift) {
    for (const Mode& mode : modes) {
      const Semitones above_key = keying == Keying::keyful ? intervals[mode.degree] : shift;
      result.push_back(scale_on(key + above_key, *this, mode));
      if (keying == Keying::chromatic) break;
    }
  }
  return result;
}

const Quality& quality_named(std::string_view name) {
  return built_in_qualities()[require_name("quality", name, names_in(built_in_qualities()))];
}

bool CommonToneRule::allows(const Scale& from, const Scale& to) const {
  return from != to && is_met_by(from.tones().common_with(to.tones()));
}

Search search_network(const Scale& current, CommonToneRule rule, const std::function<Scale()>& draw,
                      const std::function<bool(const Scale&)>& suits) {
  for (int attempt = 1; attempt <= max_draws; ++attempt) {
    Scale drawn = draw();
    if (rule.allows(current, drawn) && (!suits || suits(drawn))) return {std::move(drawn), attempt};
  }
  return {std::nullopt, max_draws};
}

Scale draw_scale(std::span<const Quality> qualities, PitchClass key, Rng& rng) {
  const std::vector<Scale> scales = rng.pick(qualities).scales(key);
  return rng.pick(scales);
}

}  // namespace crosstown::theory
