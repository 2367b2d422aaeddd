// Writes a render's audio: the mix and any stems, whole or from some point on.
#pragma once

#include <deque>

#include "pipeline/loudness_trace.hpp"
#include "pipeline/render.hpp"

namespace crosstown::pipeline {

class Recorder {
 public:
  /// `gain` is in decibels, on top of the scenario's.
  Recorder(const RenderRequest& request, const scenario::Scenario& scenario,
           const std::filesystem::path& name, double gain, const Warn& warn);

  synth::Synth& synth() { return studio_.synth(); }
  ThreadCrew& crew() { return studio_.crew(); }
  /// Takes the next frames of the piece.
  void record(Frames length);
  Frames recorded() const { return position_ - start_; }
  /// Returns the files for their commit.
  std::vector<OutputFile*> finish();
  /// Null unless it was asked for. Whole after `finish`.
  const LoudnessTrace* loudness() const { return loudness_ ? &*loudness_ : nullptr; }

 private:
  Studio studio_;
  Frames start_;
  Frames position_;
  /// The mix, and then each stem.
  std::deque<AudioFile> files_;
  std::optional<LoudnessTrace> loudness_;
  Errand writing_{studio_.crew()};
};

}  // namespace crosstown::pipeline
