#include "pipeline/render.hpp"

#include "midi/score_writer.hpp"
#include "pipeline/output_names.hpp"
#include "pipeline/performance.hpp"
#include "score/timing_log.hpp"

namespace crosstown::pipeline {
namespace {

class Render {
 public:
  Render(const RenderRequest& request, const Observer& observer)
      : observer_(observer),
        play_(request.play, observer.warn),
        names_(output_names(request.output, default_stem(play_.scenario()))),
        audio_file_(request.audio ? std::make_unique<OutputFile>(names_.audio) : nullptr),
        midi_file_(names_.midi),
        timing_file_(names_.timing),
        midi_(play_.scenario().name, BeatClock(play_.scenario().music.tempo, rate_)),
        timing_(timing_file_, play_.scenario().name, play_.scenario().seed, rate_),
        block_(request.audio.value_or(AudioOptions{}).block) {
    const Frames longest = rate_.frames(latest_end(play_.scenario().duration) + limits::tail);
    if (request.audio) recorder_.emplace(*audio_file_, *request.audio, rate_, longest);
  }

  RenderResult run() {
    const score::Summary summary = perform();
    midi_.finish(summary.length, midi_file_);
    timing_.finish(summary);
    std::vector<OutputFile*> files{&midi_file_, &timing_file_};
    if (recorder_) {
      recorder_->finish();
      files.insert(files.begin(), audio_file_.get());
    }
    OutputFile::commit(files);
    RenderResult result{summary, rate_.time(summary.length)};
    for (const OutputFile* file : files) result.files.push_back(file->name());
    return result;
  }

 private:
  score::Summary perform() {
    std::vector<score::Player*> players{&midi_, &timing_};
    if (recorder_) players.push_back(&recorder_->synth());
    Performance performance(play_, rate_, players);
    for (Frames done;; done += block_) {
      performance.advance_to(recorder_ ? recorder_->synth().horizon(block_) : done + block_);
      const auto& summary = performance.summary();
      const bool is_last = summary && summary->length <= done + block_;
      if (recorder_) recorder_->record(is_last ? summary->length - done : block_);
      if (is_last) return *summary;
      observer_.progress(rate_.time(done), play_.length());
    }
  }

  const Observer& observer_;
  SampleRate rate_;
  Play play_;
  OutputNames names_;
  std::unique_ptr<OutputFile> audio_file_;
  OutputFile midi_file_;
  OutputFile timing_file_;
  midi::ScoreWriter midi_;
  score::TimingLog timing_;
  Frames block_;
  std::optional<Recorder> recorder_;
};

}  // namespace

RenderResult render(const RenderRequest& request, const Observer& observer) {
  return Render(request, observer).run();
}

}  // namespace crosstown::pipeline
