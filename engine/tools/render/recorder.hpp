// Writes a render's audio: the mix and any stems, whole or from some point on.
#pragma once

#include <deque>

#include "files/loudness_meter.hpp"
#include "render/render.hpp"

namespace crosstown::tools {

// Finds the gain that brings a render to a loudness, by rendering it unheard.

/// In decibels, rounded to a hundredth, since the meter's last digits depend on the CPU.
double gain_for_loudness(const RenderRequest& request, double lufs, const Observer& observer);

class Recorder {
 public:
  Recorder(const RenderRequest& request, const scenario::Scenario& scenario,
           const std::filesystem::path& name, runtime::Renderer& renderer, ThreadPool& pool);

  /// Takes the next frames of the piece.
  void record(Frames length);
  Frames recorded() const { return position_ - start_; }
  /// Returns the files for their commit.
  std::vector<OutputFile*> finish();
  /// Null unless it was asked for. Whole after `finish`.
  const LoudnessTrace* loudness() const { return loudness_ ? &*loudness_ : nullptr; }

 private:
  runtime::Renderer& renderer_;
  Frames start_;
  Frames position_;
  /// The mix, and then each stem.
  std::deque<AudioFile> files_;
  std::optional<LoudnessTrace> loudness_;
  BackgroundTask writing_;
};

}  // namespace crosstown::tools
