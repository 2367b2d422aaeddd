// Writes a render's audio: the mix and any stems, whole, in part or as a loop.
#pragma once

#include <deque>

#include "files/loudness_meter.hpp"
#include "render/extent.hpp"
#include "render/loop_tape.hpp"
#include "render/render.hpp"
#include "render/stem_plan.hpp"

namespace crosstown::tools {

// Finds the gain that brings a render to a loudness, by rendering it unheard.

/// In decibels, rounded to a hundredth, since the meter's last digits depend on the CPU.
double gain_for_loudness(const RenderRequest& request, double lufs, const Observer& observer);

class Recorder {
 public:
  Recorder(const RenderRequest& request, const scenario::Scenario& scenario, const Extent& extent,
           const StemPlan& plan, const std::filesystem::path& name, runtime::Renderer& renderer,
           ThreadPool& pool);

  /// Takes the next frames of the piece.
  void record(Frames length);

  /// Returns the files for their commit.
  std::vector<OutputFile*> finish(const Warn& warn);
  /// The stems that were left out for being silent. Whole after `finish`.
  const std::vector<std::filesystem::path>& skipped() const { return skipped_; }
  /// Null unless it was asked for. Whole after `finish`.
  const LoudnessTrace* loudness() const { return loudness_ ? &*loudness_ : nullptr; }

 private:
  struct Output {
    Output(const std::filesystem::path& name, const AudioShape& shape, std::vector<std::size_t> sources);

    AudioFile file;
    /// The renderer's tracks that it sums.
    std::vector<std::size_t> tracks;
    std::optional<LoopTape> loop;
    bool is_silent = true;
  };

  void write(std::span<const std::span<float>> tracks, Frames at);
  void fade(std::span<float> audio, Frames at) const;
  void write_loops(const Warn& warn);

  const RenderRequest& request_;
  const Extent& extent_;
  runtime::Renderer& renderer_;
  Frames position_;
  /// The mix, and then each stem.
  std::deque<Output> outputs_;
  std::vector<std::filesystem::path> skipped_;
  std::optional<LoudnessTrace> loudness_;
  BackgroundTask writing_;
};

}  // namespace crosstown::tools
