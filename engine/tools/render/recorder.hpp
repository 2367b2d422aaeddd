// Writes a render's audio: the mix and any stems, whole, in part or as a loop.
#pragma once

#include <cstdio>
#include <deque>

#include "files/loudness_meter.hpp"
#include "render/extent.hpp"
#include "render/stem_plan.hpp"
#include "report/report_page.hpp"

namespace crosstown::tools {

/// A ring of stereo audio. Whatever is recorded past its end is added to its start, so that tails wrap
/// round. It lies in a temporary file, so memory does not grow with the loop.
class LoopTape {
 public:
  explicit LoopTape(Frames length);

  void record(std::span<const float> interleaved);
  /// Up to `most` frames, as far as the end. Valid until the next call.
  std::span<float> read(Frames from, Frames most);

 private:
  void seek(Frames frame);

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  Frames length_;
  Frames recorded_;
  std::vector<float> samples_;
};

class Recorder {
 public:
  /// With no `name`, it only measures the mix that it would write. `pauses` add to the piece's length.
  Recorder(const RenderRequest& request, const scenario::Scenario& scenario, const Extent& extent,
           const StemPlan& plan, const std::optional<std::filesystem::path>& name,
           runtime::Renderer& renderer, ThreadPool& pool, Micros pauses = {});

  /// Takes the next frames of the piece.
  void record(Frames length);
  /// The same for a whole piece with no report, from tracks that last as the renderer's do.
  void record(std::span<const std::span<float>> tracks);

  /// Returns the files for their commit.
  std::vector<OutputFile*> finish(const Warn& warn);
  /// The stems that were left out for being silent. Whole after `finish`.
  const std::vector<std::filesystem::path>& skipped() const { return skipped_; }
  /// Null unless it was asked for. Whole after `finish`.
  const LoudnessTrace* loudness() const { return loudness_ ? &*loudness_ : nullptr; }
  /// Empty without a report.
  const report::MeterTraces& meters() const { return meters_; }
  /// Of a mix that was only measured. Whole after `finish`.
  float peak() const { return outputs_.front().peak; }
  /// Of the mix. Whole after `finish`.
  bool is_silent() const { return outputs_.front().is_silent(); }

 private:
  struct Output {
    Output(std::optional<std::filesystem::path> file_name, AudioShape file_shape, StemPlan::Stem source);

    void write(std::span<const float> audio);

    std::optional<std::filesystem::path> name;
    AudioShape shape;
    /// That of an optional stem is opened at its first sound.
    std::optional<AudioFile> file;
    std::size_t zeros_unwritten = 0;
    StemPlan::Stem stem;
    std::optional<LoopTape> loop;
    float peak = 0;

    /// No sample would show at 24 bits.
    bool is_silent() const { return peak < 0x1p-24F; }
  };

  void read_meters();
  void write(std::span<const std::span<float>> tracks, Frames at);
  void deliver(Output& output, std::span<const float> audio);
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
  report::MeterTraces meters_;
  BackgroundTask writing_;
};

}  // namespace crosstown::tools
