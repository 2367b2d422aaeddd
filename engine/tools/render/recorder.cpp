#include "render/recorder.hpp"

#include <cmath>

#include "core/maths.hpp"
#include "files/loudness_meter.hpp"
#include "report/city_page.hpp"
#include "runtime/runtime.hpp"

namespace crosstown::tools {

namespace {

struct Level {
  /// Empty if all of it is under the meter's gate of -70 LUFS.
  std::optional<double> lufs;
  float peak = 0;
};

Level level_at(const RenderRequest& request, double gain, const Observer& observer) {
  Session session(request.session);
  ThreadPool pool(request.audio->useful_threads());
  runtime::Runtime runtime(session.scenario(), session, {request.rate, {{.gain = gain, .runner = &pool}}});
  LoudnessMeter meter(synth::channels, request.rate);
  Level level;
  while (const auto length = runtime.compose_block(request.audio->block)) {
    const std::span<const float> mix = runtime.renderer().render(*length).front();
    meter.add(mix);
    for (const float sample : mix) level.peak = std::max(level.peak, std::abs(sample));
    observer.progress(request.rate.time(runtime.position()), session.length());
  }
  if (level.peak == 0) fail("the render is silent, so no gain can bring it to a loudness");
  level.lufs = meter.lufs();
  return level;
}

}  // namespace

// The gain comes before the limiter, which takes some of it back, so a loud target needs another look.
// So does a very quiet render, of which the meter hears only the loudest parts, or nothing.
double gain_for_loudness(const RenderRequest& request, double lufs, const Observer& observer) {
  constexpr double near_enough = 0.1;
  constexpr double never_limited_lufs = -19;
  constexpr double never_gated_lufs = -60;
  constexpr double usual_crest = 15;
  constexpr int most_passes = 5;
  double gain = 0;
  double shortfall = 0;
  for (int pass = 0; pass < most_passes; ++pass) {
    const Level level = level_at(request, gain, observer);
    const double measured = level.lufs.value_or(maths::gain_to_decibels(level.peak) - usual_crest);
    shortfall = lufs - measured;
    gain = static_cast<double>(nearest_whole((gain + shortfall) * 100)) / 100;
    const bool is_linear = measured > never_gated_lufs && std::max(lufs, measured) < never_limited_lufs;
    if (level.lufs && (std::abs(shortfall) < near_enough || is_linear)) return gain;
  }
  if (shortfall > 0.5)
    observer.warn(
        fmt::format("the limiter holds this render about {:.1f} LU under {} LUFS", shortfall, lufs));
  return gain;
}

Recorder::Recorder(const RenderRequest& request, const scenario::Scenario& scenario,
                   const std::filesystem::path& name, runtime::Renderer& renderer, ThreadPool& pool)
    : renderer_(renderer), start_(request.rate.frames(request.from.value_or(Micros{}))), writing_(pool) {
  const Micros end =
      std::min(latest_end(scenario.duration), request.to.value_or(limits::audio_length)) + limits::tail;
  AudioShape shape{request.audio->format, request.rate, request.rate.frames(end) - start_, start_};
  renderer_.synth().listen_from(start_);
  if (request.is_metered || request.has_report) loudness_.emplace(request.rate, report::trace_step);
  files_.emplace_back(name, shape);
  if (!request.stems) return;
  make_folder(*request.stems);
  const std::vector<std::string> tracks = synth::track_names(scenario.mix);
  for (shape.track = 1; shape.track < std::ssize(tracks); ++shape.track)
    files_.emplace_back(
        *request.stems / fmt::format("{}{}", tracks[shape.track], name_of(container_of(name))), shape);
}

void Recorder::record(Frames length) {
  const Frames unwanted = std::clamp(start_ - position_, Frames{}, length);
  position_ += length;
  if (unwanted > Frames{}) renderer_.pass(unwanted);
  const auto tracks = renderer_.render(length - unwanted);
  writing_.start([this, tracks] {
    if (loudness_) loudness_->add(tracks.front());
    for (std::size_t track = 0; track < tracks.size(); ++track) files_[track].write(tracks[track]);
  });
}

std::vector<OutputFile*> Recorder::finish() {
  writing_.finish();
  std::vector<OutputFile*> finished;
  finished.reserve(files_.size());
  for (AudioFile& file : files_) finished.push_back(file.finish());
  return finished;
}

}  // namespace crosstown::tools
