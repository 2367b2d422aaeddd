#include "render/render.hpp"

#include <algorithm>
#include <cmath>

#include "core/maths.hpp"
#include "render/recorder.hpp"
#include "render/replay.hpp"
#include "render/score_files.hpp"
#include "render/silence.hpp"

namespace crosstown::tools {
namespace {

struct Level {
  /// Empty if all of it is under the meter's gate of -70 LUFS.
  std::optional<double> lufs;
  float peak = 0;
};

/// The same mix, for the meter alone.
RenderRequest trial_of(RenderRequest request) {
  request.lufs.reset();
  request.stems.reset();
  request.stems_by = StemsBy::layer;
  request.has_report = false;
  request.is_metered = true;
  request.listeners.clear();
  request.hear = nullptr;
  return request;
}

class Render {
 public:
  /// With a `trial_gain` in decibels, it writes no file.
  Render(const RenderRequest& request, const Observer& observer, std::optional<double> trial_gain = {})
      : request_(request),
        observer_(observer),
        session_(request.session, observer.warn),
        survey_(needs_survey(request) ? std::optional(survey_of(request)) : std::nullopt),
        extent_(extent_of(request, survey_)),
        stem_plan_(session_.scenario(), request.stems_by, survey_),
        silence_(session_.scenario(), extent_),
        pool_(request.audio ? request.audio->useful_threads() : 1) {
    const scenario::Scenario& scenario = session_.scenario();
    const OutputNames names = output_names(request.output, default_stem(scenario));
    family_ = names.family({".mid", ".timing.jsonl"});
    runtime::Runtime::Options options{.rate = request.rate, .messages = {observer.warn, observer.print}};
    if (request.audio)
      options.audio = {request.stems.has_value(),
                       request.lufs ? gain_for(*request.lufs) : trial_gain.value_or(0), &pool_,
                       &stem_plan_.mix(), stem_plan_.stem_strips()};
    if (request.has_report) report_.emplace(session_, names, request.rate);
    if (session_.is_live() && !report_ && !extent_.is_excerpt && !extent_.to) {
      auto replay =
          std::make_unique<Replay>(scenario, session_, options, strips_of_stems(), session_.take_save());
      replay_ = replay.get();
      runtime_ = std::move(replay);
    } else {
      runtime_ = std::make_unique<runtime::Runtime>(
          scenario, report_ ? static_cast<events::EventSource&>(*report_) : session_, options);
    }
    for (score::CueSink* listener : request.listeners) runtime_->add_sink(*listener);
    if (report_) runtime_->add_sink(report_->page());
    add_played_sink(silence_);
    if (!trial_gain && names.audio != standard_stream) connect_score(names);
    if (request.audio) connect_audio(trial_gain ? std::nullopt : std::optional(names.audio));
  }

  RenderResult run() {
    play();
    return finish();
  }

 private:
  /// Empty unless each stem but the last is one strip.
  std::vector<std::string> strips_of_stems() const {
    if (!request_.stems || splits_layers(request_.stems_by)) return {};
    return stem_plan_.stem_strips().empty() ? mapped(stem_plan_.mix().strips, &score::StripSettings::name)
                                            : stem_plan_.stem_strips();
  }

  void add_played_sink(score::CueSink& sink) {
    if (replay_ != nullptr) replay_->score().add_sink(sink);
    else runtime_->add_sink(sink);
  }

  void play_replay() {
    while (const auto tracks = replay_->play_on(request_.audio.value_or(AudioOptions{}).block)) {
      if (recorder_) recorder_->record(*tracks);
      report_progress(runtime_->position());
    }
  }

  std::optional<score::Summary> summary() const {
    std::optional<score::Summary> totals = runtime_->summary();
    if (totals && replay_ != nullptr) totals->length = replay_->played();
    return totals;
  }

  void play() {
    if (replay_ != nullptr) {
      play_replay();
    } else if (loop_gate_) {
      record_loop();
    } else if (recorder_) {
      record();
    } else {
      while (compose(AudioOptions{}.block) > Frames{}) report_progress(runtime_->position());
    }
    if (end() <= extent_.from) refuse_start_after(request_.rate.time(end()));
  }

  Frames end() const {
    if (replay_ != nullptr) return replay_->played();
    return loop_gate_ ? *extent_.to : runtime_->position();
  }

  // In decibels, rounded to a hundredth, since the meter's last digits depend on the CPU.
  // The gain comes before the limiter, which takes some of it back, so a loud target needs another look.
  // So does a very quiet render, of which the meter hears only the loudest parts, or nothing.
  double gain_for(double lufs) const {
    constexpr double near_enough = 0.1;
    constexpr double never_limited_peak = -3;
    constexpr double never_gated_lufs = -60;
    constexpr double usual_crest = 15;
    constexpr int most_passes = 5;
    const RenderRequest trial = trial_of(request_);
    const Observer progress_only{{}, observer_.progress};
    double gain = 0;
    double shortfall = 0;
    for (int pass = 0; pass < most_passes; ++pass) {
      const Level level = Render(trial, progress_only, gain).measure();
      const double peak = maths::gain_to_decibels(level.peak);
      const double measured = level.lufs.value_or(peak - usual_crest);
      shortfall = lufs - measured;
      gain = static_cast<double>(nearest_whole((gain + shortfall) * 100)) / 100;
      const bool is_linear =
          measured > never_gated_lufs && peak + std::max(0.0, shortfall) < never_limited_peak;
      if (level.lufs && (std::abs(shortfall) < near_enough || is_linear)) return gain;
    }
    if (shortfall > 0.5)
      observer_.warn(
          fmt::format("the limiter holds this render about {:.1f} LU under {} LUFS", shortfall, lufs));
    return gain;
  }

  Level measure() {
    constexpr Micros shortest_measurable = seconds(0.4);
    play();
    recorder_->finish(ignore_warning);
    if (request_.rate.time(end() - extent_.from) < shortest_measurable)
      fail("--loudness needs at least 0.4 s of audio to measure");
    if (recorder_->peak() == 0)
      fail("the render is silent, so no gain can bring it to a loudness: {}", silence_.reason());
    return {recorder_->loudness()->exact_lufs(), recorder_->peak()};
  }

  void connect_score(const OutputNames& names) {
    const Timeline& timeline = replay_ != nullptr ? replay_->score().timeline() : runtime_->timeline();
    add_played_sink(extent_.is_excerpt
                        ? excerpt_midi_.emplace(names.midi, session_.scenario(), timeline, extent_).input()
                        : score_files_.emplace(names, session_.scenario(), timeline));
  }

  void connect_audio(const std::optional<std::filesystem::path>& name) {
    stem_plan_.feed(runtime_->renderer());
    score::CueSink* insert = &stem_plan_;
    if (request_.is_loop)
      insert = &loop_gate_.emplace(extent_.from, extent_.to, runtime_->timeline(), stem_plan_);
    runtime_->insert_before_renderer(*insert);
    recorder_.emplace(request_, session_.scenario(), extent_, stem_plan_, name, runtime_->renderer(), pool_,
                      session_.pauses());
  }

  Frames compose(Frames most) {
    const Frames last = extent_.to.value_or(request_.rate.frames(limits::audio_length + limits::tail));
    return runtime_->compose_block(std::min(most, last - runtime_->position())).value_or(Frames{});
  }

  void report_progress(Frames done) const {
    observer_.progress(request_.rate.time(done),
                       extent_.to ? request_.rate.time(*extent_.to) : session_.length());
  }

  // The gate lets in only the loop's own notes, so the audio rises from silence and returns to it. Laid round
  // a ring, it then has no seam.
  void record_loop() {
    const Frames silence = *extent_.to + request_.rate.frames(limits::tail);
    const Frames last_fade = request_.rate.frames(seconds(2));
    bool is_fade_cued = false;
    for (Frames done; done < silence; done += request_.audio->block) {
      const Frames length = std::min(request_.audio->block, silence - done);
      if (!loop_gate_->is_closed()) runtime_->compose_until(done + length);
      loop_gate_->reach(synth::Synth::horizon(done + length));
      if (loop_gate_->is_closed() && !std::exchange(is_fade_cued, true))
        stem_plan_.play({{}, silence - last_fade, score::FadeOut{last_fade}});
      recorder_->record(length);
      report_progress(std::min(done, *extent_.to));
    }
  }

  // A helper composes each passage while the one before is rendered. It gets long ones, since it must now and
  // then stop to build a sound.
  void record() {
    const Frames block = request_.audio->block;
    const Frames passage = pool_.has_helpers() ? round_up(Frames{1 << 17}, block) : block;
    Frames composed = compose(passage);
    BackgroundTask composing(pool_);
    while (composed > Frames{}) {
      report_progress(runtime_->position() - composed);
      const Frames length = composed;
      const auto compose_next = [&] { composed = compose(passage); };
      if (passage > block) composing.start(compose_next);
      for (Frames done; done < length; done += block) recorder_->record(std::min(block, length - done));
      if (passage > block) composing.finish();
      else compose_next();
    }
  }

  RenderResult finish() {
    std::vector<OutputFile*> files =
        recorder_ ? recorder_->finish(observer_.warn) : std::vector<OutputFile*>{};
    if (recorder_) std::ranges::copy(recorder_->skipped(), std::back_inserter(family_));
    if (excerpt_midi_) files.push_back(excerpt_midi_->finish(end()));
    if (score_files_) score_files_->finish(*summary(), files);
    const LoudnessTrace* const loudness = recorder_ ? recorder_->loudness() : nullptr;
    if (report_) {
      if (runtime_->performance().form().has_ended()) report_->page().mark_end_of_form();
      report_->page().finish(*runtime_->summary(),
                             loudness != nullptr ? loudness->moments() : std::vector<std::optional<double>>{},
                             recorder_ ? recorder_->meters() : report::MeterTraces{},
                             recorder_ ? page_link_to(*files.front()) : report::Link{});
      files.push_back(report_->file());
    }
    RenderResult result{.summary = extent_.is_excerpt ? std::nullopt : summary(),
                        .has_city = session_.scenario().has_city,
                        .length = request_.rate.time(end() - extent_.from),
                        .account = extent_.account};
    for (const OutputFile* file : files) result.files.push_back(file->name());
    if (loudness != nullptr) result.lufs = loudness->lufs();
    if (request_.write_record) files.push_back(request_.write_record(result));
    if (recorder_ ? recorder_->is_silent() : silence_.has_no_note_to_hear())
      observer_.warn("the render is silent, since " + silence_.reason());
    commit_among(files, family_, observer_.warn);
    return result;
  }

  const RenderRequest& request_;
  const Observer& observer_;
  Session session_;
  std::optional<Survey> survey_;
  Extent extent_;
  StemPlan stem_plan_;
  std::vector<std::filesystem::path> family_;
  SilenceWatch silence_;
  ThreadPool pool_;
  std::optional<ReportFile> report_;
  std::unique_ptr<runtime::Runtime> runtime_;
  /// The same, for the whole of a live engine's log. Any other render keeps to the time of the music.
  Replay* replay_ = nullptr;
  std::optional<ScoreFiles> score_files_;
  std::optional<ExcerptMidi> excerpt_midi_;
  std::optional<score::NoteGate> loop_gate_;
  std::optional<Recorder> recorder_;
};

}  // namespace

RenderResult render(const RenderRequest& request, const Observer& observer) {
  const auto& log = request.session.event_log;
  std::error_code ignored;
  const bool is_one_pass = !request.lufs && !needs_survey(request) && !request.stems && !request.has_report;
  if (is_one_pass || !log || (*log != standard_stream && std::filesystem::is_regular_file(*log, ignored)))
    return Render(request, observer).run();
  // A pipe can be read only once.
  RenderRequest rewindable = request;
  rewindable.session.log_copy = spool(*log);
  return Render(rewindable, observer).run();
}

}  // namespace crosstown::tools
