#include "render/render.hpp"

#include "core/numbers.hpp"
#include "files/output_names.hpp"
#include "render/recorder.hpp"
#include "render/score_files.hpp"
#include "runtime/runtime.hpp"

namespace crosstown::tools {
namespace {

class Render {
 public:
  Render(const RenderRequest& request, const Observer& observer)
      : request_(request),
        observer_(observer),
        session_(request.session, observer.warn),
        is_excerpt_(request.from || request.to),
        pool_(request.audio ? request.audio->useful_threads() : 1) {
    const scenario::Scenario& scenario = session_.scenario();
    const OutputNames names = output_names(request.output, default_stem(scenario));
    family_ = names.family({".mid", ".timing.jsonl"});
    runtime::Runtime::Options options{.rate = request.rate, .messages = {observer.warn, observer.print}};
    if (request.audio)
      options.audio = {request.stems.has_value(),
                       request.lufs ? gain_for_loudness(request, *request.lufs, observer) : 0, &pool_};
    if (request.has_report) report_.emplace(session_, names, request.rate);
    runtime_.emplace(scenario, report_ ? static_cast<events::EventSource&>(*report_) : session_, options);
    for (score::CueSink* listener : request.listeners) runtime_->add_sink(*listener);
    if (report_) runtime_->add_sink(report_->page());
    if (!is_excerpt_ && names.audio != standard_stream)
      runtime_->add_sink(score_files_.emplace(names, scenario, runtime_->timeline()));
    if (request.audio) recorder_.emplace(request, scenario, names.audio, runtime_->renderer(), pool_);
  }

  RenderResult run() {
    if (recorder_) {
      record();
    } else {
      while (compose(AudioOptions{}.block) > Frames{}) report_progress();
    }
    return finish();
  }

 private:
  Frames compose(Frames most) {
    const Frames end = request_.rate.frames(request_.to.value_or(limits::audio_length + limits::tail));
    return runtime_->compose_block(std::min(most, end - runtime_->position())).value_or(Frames{});
  }

  void report_progress() const {
    observer_.progress(request_.rate.time(runtime_->position()),
                       request_.to ? request_.to : session_.length());
  }

  // A helper composes each passage while the one before is rendered. It gets long ones, since it must now and
  // then stop to build a sound.
  void record() {
    const Frames block = request_.audio->block;
    const Frames passage = pool_.has_helpers() ? round_up(Frames{1 << 17}, block) : block;
    Frames composed = compose(passage);
    BackgroundTask composing(pool_);
    while (composed > Frames{}) {
      report_progress();
      const Frames length = composed;
      const auto compose_next = [&] { composed = compose(passage); };
      if (passage > block) composing.start(compose_next);
      for (Frames done; done < length; done += block) recorder_->record(std::min(block, length - done));
      passage > block ? composing.finish() : compose_next();
    }
  }

  RenderResult finish() {
    const Frames length = recorder_ ? recorder_->recorded() : runtime_->position();
    if (length <= Frames{})
      fail("--from is past the end of the music, at {}",
           clock_text(request_.rate.time(runtime_->position())));
    std::vector<OutputFile*> files = recorder_ ? recorder_->finish() : std::vector<OutputFile*>{};
    if (score_files_) score_files_->finish(*runtime_->summary(), files);
    const LoudnessTrace* const loudness = recorder_ ? recorder_->loudness() : nullptr;
    if (report_) {
      report_->page().finish(*runtime_->summary(),
                             loudness != nullptr ? loudness->moments() : std::vector<std::optional<double>>{},
                             recorder_ ? page_link_to(*files.front()) : report::Link{});
      files.push_back(report_->file());
    }
    RenderResult result{is_excerpt_ ? std::nullopt : runtime_->summary(), request_.rate.time(length)};
    for (const OutputFile* file : files) result.files.push_back(file->name());
    if (loudness != nullptr) result.lufs = loudness->lufs();
    if (request_.write_record) files.push_back(request_.write_record(result));
    commit_among(files, family_, observer_.warn);
    return result;
  }

  const RenderRequest& request_;
  const Observer& observer_;
  Session session_;
  bool is_excerpt_;
  std::vector<std::filesystem::path> family_;
  ThreadPool pool_;
  std::optional<ReportFile> report_;
  std::optional<runtime::Runtime> runtime_;
  std::optional<ScoreFiles> score_files_;
  std::optional<Recorder> recorder_;
};

}  // namespace

RenderResult render(const RenderRequest& request, const Observer& observer) {
  const auto& log = request.session.event_log;
  std::error_code ignored;
  if (!request.lufs || !log || (*log != standard_stream && std::filesystem::is_regular_file(*log, ignored)))
    return Render(request, observer).run();
  // Measuring takes a pass of its own, and a pipe can be read only once.
  RenderRequest rewindable = request;
  rewindable.session.log_copy = spool(*log);
  return Render(rewindable, observer).run();
}

}  // namespace crosstown::tools
