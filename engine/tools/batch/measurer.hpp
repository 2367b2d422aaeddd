// Listens to one run, and gives all its measures.
#pragma once

#include "batch/form_measures.hpp"
#include "batch/melody_measures.hpp"
#include "batch/metre_measures.hpp"
#include "batch/sound_measures.hpp"

namespace crosstown::batch {

class Measurer final : public score::CueSink {
 public:
  explicit Measurer(SampleRate rate = {}) : sound_(rate) {}

  void play(const score::Cue& cue) override;
  /// It may run on another thread than `play`.
  void hear(std::span<const float> stereo) { sound_.hear(stereo); }
  Measures measures(const score::Summary& summary, SampleRate rate, std::optional<double> lufs) const;

 private:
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
  SoundMeasures sound_;
  MetreMeasures metre_;
  MelodyMeasures melody_;
  FormMeasures form_;
};

}  // namespace crosstown::batch
