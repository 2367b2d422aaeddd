#include "pipeline/render.hpp"

#include "core/numbers.hpp"
#include "pipeline/loudness.hpp"
#include "pipeline/output_names.hpp"
#include "pipeline/performance.hpp"
#include "pipeline/recorder.hpp"
#include "pipeline/report_file.hpp"
#include "pipeline/score_files.hpp"
#include "pipeline/siblings.hpp"
#include "synth/order_book.hpp"

namespace crosstown::pipeline {
namespace {

class Render {
 public:
  Render(const RenderRequest& request, const Observer& observer)
      : request_(request),
        observer_(observer),
        play_(request.play, observer),
        is_excerpt_(request.from || request.to) {
    const OutputNames names = output_names(request.output, default_stem(play_.scenario()));
    family_ = names.family({".mid", ".timing.jsonl"});
    if (!is_excerpt_ && names.audio != standard_stream)
      score_files_.emplace(names, play_.scenario(), request.rate);
    if (request.has_report) report_.emplace(play_, names, request.rate);
    if (!request.audio) return;
    const double gain = request.lufs ? gain_for_loudness(request, *request.lufs, observer) : 0;
    recorder_.emplace(request, play_.scenario(), names.audio, gain, observer.warn);
  }

  RenderResult run() {
    std::vector<score::Player*> players = request_.listeners;
    if (report_) players.push_back(&report_->page());
    if (score_files_) players.push_back(&*score_files_);
    if (recorder_) players.push_back(&order_book_.emplace(recorder_->synth()));
    Performance performance(play_, report_ ? static_cast<events::EventSource&>(*report_) : play_,
                            request_.rate, players);
    if (recorder_) {
      record(performance);
    } else {
      while (compose(performance, AudioOptions{}.block) > Frames{}) report_progress(performance);
    }
    return finish(performance);
  }

 private:
  Frames compose(Performance& performance, Frames most) const {
    const Frames end = request_.rate.frames(request_.to.value_or(limits::audio_length + limits::tail));
    return performance.next_block(std::min(most, end - performance.position())).value_or(Frames{});
  }

  void report_progress(const Performance& performance) const {
    observer_.progress(request_.rate.time(performance.position()),
                       request_.to ? request_.to : play_.length());
  }

  // A helper composes each passage while the one before is rendered. It gets long ones, since it must now and
  // then stop to build a sound.
  void record(Performance& performance) {
    const Frames block = request_.audio->block;
    const Frames passage = recorder_->crew().has_helpers() ? round_up(Frames{1 << 17}, block) : block;
    Frames composed = compose(performance, passage);
    Errand composing(recorder_->crew());
    while (composed > Frames{}) {
      report_progress(performance);
      for (const synth::Order& order : order_book_->orders) recorder_->synth().take(order);
      order_book_->orders.clear();
      const Frames length = composed;
      const auto compose_next = [&] { composed = compose(performance, passage); };
      if (passage > block) composing.start(compose_next);
      for (Frames done; done < length; done += block) recorder_->record(std::min(block, length - done));
      passage > block ? composing.finish() : compose_next();
    }
  }

  RenderResult finish(const Performance& performance) {
    const Frames length = recorder_ ? recorder_->recorded() : performance.position();
    if (length <= Frames{})
      fail("--from is past the end of the music, at {}",
           clock_text(request_.rate.time(performance.position())));
    std::vector<OutputFile*> files = recorder_ ? recorder_->finish() : std::vector<OutputFile*>{};
    if (score_files_) score_files_->finish(*performance.summary(), files);
    const LoudnessTrace* const loudness = recorder_ ? recorder_->loudness() : nullptr;
    if (report_) {
      report_->page().finish(*performance.summary(),
                             loudness != nullptr ? loudness->moments() : std::vector<std::optional<double>>{},
                             recorder_ ? page_link_to(*files.front()) : report::Link{});
      files.push_back(report_->file());
    }
    RenderResult result{is_excerpt_ ? std::nullopt : performance.summary(), request_.rate.time(length)};
    for (const OutputFile* file : files) result.files.push_back(file->name());
    if (loudness != nullptr) result.lufs = loudness->lufs();
    if (request_.write_record) files.push_back(request_.write_record(result));
    commit_among(files, family_, observer_.warn);
    return result;
  }

  const RenderRequest& request_;
  const Observer& observer_;
  Play play_;
  bool is_excerpt_;
  std::vector<std::filesystem::path> family_;
  std::optional<ScoreFiles> score_files_;
  std::optional<ReportFile> report_;
  std::optional<Recorder> recorder_;
  std::optional<synth::OrderBook> order_book_;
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
