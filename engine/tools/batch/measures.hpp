#pragma once

// A few numbers that say what a piece is like. docs/testing/batch.md defines each.
#include <span>

#include "score/cue.hpp"

namespace crosstown::batch {

enum class Measure {
  score,
  length,
  horns_per_minute,
  chord_changes,
  timeouts,
  roughness,
  note_density,
  syncopation,
  pitch_register,
  peak_voices,
  loudness,
  brightness,
  percussiveness,
  bar_length,
  uneven_pulses,
  on_pulse,
  phrase_share,
  melodic_step,
  recurrence,
  section_changes,
  layer_turnover,
  dynamic_range
};
constexpr auto names_of(Measure /*unused*/) {
  return name_array("score", "length", "horns_per_minute", "chord_changes", "timeouts", "roughness",
                    "note_density", "syncopation", "register", "peak_voices", "loudness", "brightness",
                    "percussiveness", "bar_length", "uneven_pulses", "on_pulse", "phrase_share",
                    "melodic_step", "recurrence", "section_changes", "layer_turnover", "dynamic_range");
}

inline constexpr auto all_measures = [] {
  std::array<Measure, enum_names<Measure>.size()> all{};
  for (std::size_t index = 0; index < all.size(); ++index) all[index] = static_cast<Measure>(index);
  return all;
}();

/// The columns before `ending`.
inline constexpr auto first_measures =
    std::span(all_measures).first<static_cast<std::size_t>(Measure::brightness)>();
/// Timbre, metre, melody and form.
inline constexpr auto later_measures = std::span(all_measures).subspan<first_measures.size()>();

/// To four places. One is empty if there was nothing to measure.
using Measures = PerEnum<Measure, std::optional<double>>;

struct Mean {
  double sum = 0;
  double weight = 0;

  void add(double value, double its_weight = 1) {
    sum += value * its_weight;
    weight += its_weight;
  }
  void add(const Mean& other) {
    sum += other.sum;
    weight += other.weight;
  }
  std::optional<double> value() const { return weight > 0 ? std::optional(sum / weight) : std::nullopt; }
};

}  // namespace crosstown::batch
