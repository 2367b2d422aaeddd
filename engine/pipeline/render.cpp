#include "pipeline/render.hpp"

#include "core/numbers.hpp"
#include "midi/score_writer.hpp"
#include "pipeline/loudness.hpp"
#include "pipeline/output_names.hpp"
#include "pipeline/performance.hpp"
#include "pipeline/recorder.hpp"
#include "score/timing_log.hpp"

namespace crosstown::pipeline {
namespace {

/// The MIDI file and the timing log.
class ScoreFiles {
 public:
  ScoreFiles(const OutputNames& names, const scenario::Scenario& scenario, SampleRate rate)
      : midi_file_(names.midi),
        timing_file_(names.timing),
        midi_(scenario.name, BeatClock(scenario.music.tempo, rate)),
        timing_(timing_file_, scenario.name, scenario.seed, rate) {}

  std::vector<score::Player*> players() { return {&midi_, &timing_}; }

  void finish(const score::Summary& summary, std::vector<OutputFile*>& files) {
    midi_.finish(summary.length, midi_file_);
    timing_.finish(summary);
    files.insert(files.end(), {&midi_file_, &timing_file_});
  }

 private:
  OutputFile midi_file_;
  OutputFile timing_file_;
  midi::ScoreWriter midi_;
  score::TimingLog timing_;
};

class Render {
 public:
  Render(const RenderRequest& request, const Observer& observer)
      : request_(request),
        observer_(observer),
        play_(request.play, observer.warn),
        is_excerpt_(request.from || request.to) {
    const OutputNames names = output_names(request.output, default_stem(play_.scenario()));
    if (!is_excerpt_ && names.audio != standard_stream)
      score_files_.emplace(names, play_.scenario(), request.rate);
    if (!request.audio) return;
    const double gain = request.lufs ? gain_for_loudness(request, *request.lufs, observer) : 0;
    recorder_.emplace(request, play_.scenario(), names.audio, gain);
  }

  RenderResult run() {
    Performance performance(play_, request_.rate,
                            score_files_ ? score_files_->players() : std::vector<score::Player*>{},
                            recorder_ ? &recorder_->synth() : nullptr);
    const Frames block = request_.audio.value_or(AudioOptions{}).block;
    const Frames end = request_.rate.frames(request_.to.value_or(limits::audio_length + limits::tail));
    while (const auto length = performance.next_block(std::min(block, end - performance.position()))) {
      if (recorder_) recorder_->record(*length);
      observer_.progress(request_.rate.time(performance.position()),
                         request_.to ? request_.to : play_.length());
    }
    return finish(performance);
  }

 private:
  RenderResult finish(const Performance& performance) {
    const Frames length = recorder_ ? recorder_->recorded() : performance.position();
    if (length <= Frames{})
      fail("--from is past the end of the music, at {}",
           clock_text(request_.rate.time(performance.position())));
    std::vector<OutputFile*> files = recorder_ ? recorder_->finish() : std::vector<OutputFile*>{};
    if (score_files_) score_files_->finish(*performance.summary(), files);
    OutputFile::commit(files);
    RenderResult result{is_excerpt_ ? std::nullopt : performance.summary(), request_.rate.time(length)};
    for (const OutputFile* file : files) result.files.push_back(file->name());
    return result;
  }

  const RenderRequest& request_;
  const Observer& observer_;
  Play play_;
  bool is_excerpt_;
  std::optional<ScoreFiles> score_files_;
  std::optional<Recorder> recorder_;
};

}  // namespace

RenderResult render(const RenderRequest& request, const Observer& observer) {
  const auto& log = request.play.event_log;
  std::error_code ignored;
  if (!request.lufs || !log || (*log != standard_stream && std::filesystem::is_regular_file(*log, ignored)))
    return Render(request, observer).run();
  // Measuring takes a pass of its own, and a pipe can be read only once.
  RenderRequest rewindable = request;
  rewindable.play.log_copy = spool(*log);
  return Render(rewindable, observer).run();
}

}  // namespace crosstown::pipeline
