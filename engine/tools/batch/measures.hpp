#pragma once

// A few numbers that say what a piece is like. docs/testing/batch.md defines each.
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
  loudness
};
constexpr auto names_of(Measure /*unused*/) {
  return name_array("score", "length", "horns_per_minute", "chord_changes", "timeouts", "roughness",
                    "note_density", "syncopation", "register", "peak_voices", "loudness");
}

inline constexpr auto all_measures = [] {
  std::array<Measure, enum_names<Measure>.size()> all{};
  for (std::size_t index = 0; index < all.size(); ++index) all[index] = static_cast<Measure>(index);
  return all;
}();

/// To four places. One is empty if there was nothing to measure.
using Measures = PerEnum<Measure, std::optional<double>>;

class Measurer final : public score::CueSink {
 public:
  void play(const score::Cue& cue) override;
  Measures measures(const score::Summary& summary, SampleRate rate, std::optional<double> lufs) const;

 private:
  struct Mean {
    double sum = 0;
    double weight = 0;

    void add(double value, double its_weight = 1) {
      sum += value * its_weight;
      weight += its_weight;
    }
    std::optional<double> value() const { return weight > 0 ? std::optional(sum / weight) : std::nullopt; }
  };

  void count(const score::Note& note, BeatTicks onset);
  void count(const score::HarmonyChange& change, Frames now);
  Mean roughness_until(Frames now) const;

  double horns_ = 0;
  double chord_changes_ = 0;
  double timeouts_ = 0;
  double notes_ = 0;
  Mean syncopation_;
  Mean register_;
  /// Of the chords before the present one.
  Mean roughness_;
  double chord_roughness_ = 0;
  Frames chord_start_;
};

}  // namespace crosstown::batch
