#include "render/recorder.hpp"

#include <cmath>

#include "core/maths.hpp"
#include "files/loudness_meter.hpp"
#include "report/city_page.hpp"
#include "runtime/runtime.hpp"

namespace crosstown::tools {

namespace {

float peak_of(std::span<const float> audio) {
  float peak = 0;
  for (const float sample : audio) peak = std::max(peak, std::abs(sample));
  return peak;
}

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
    level.peak = std::max(level.peak, peak_of(mix));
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

Recorder::Output::Output(const std::filesystem::path& name, const AudioShape& shape,
                         std::vector<std::size_t> sources)
    : file(name, shape), tracks(std::move(sources)) {
  if (shape.is_loop) loop.emplace(shape.longest);
}

Recorder::Recorder(const RenderRequest& request, const scenario::Scenario& scenario, const Extent& extent,
                   const StemPlan& plan, const std::filesystem::path& name, runtime::Renderer& renderer,
                   ThreadPool& pool)
    : request_(request), extent_(extent), renderer_(renderer), writing_(pool) {
  const Frames latest = request.rate.frames(latest_end(scenario.duration) + limits::tail);
  AudioShape shape{request.audio->format, request.rate,
                   std::min(latest, extent.to.value_or(latest)) - extent.from, extent.from};
  shape.is_loop = request.is_loop;
  renderer_.synth().listen_from(extent.from);
  if (request.is_metered || request.has_report) loudness_.emplace(request.rate, report::trace_step);
  outputs_.emplace_back(name, shape, std::vector<std::size_t>{0});
  if (!request.stems) return;
  make_folder(*request.stems);
  for (const StemPlan::Stem& stem : plan.stems()) {
    ++shape.track;
    outputs_.emplace_back(*request.stems / fmt::format("{}{}", stem.name, name_of(container_of(name))), shape,
                          stem.tracks);
  }
}

void Recorder::record(Frames length) {
  const Frames unwanted = std::clamp(extent_.from - position_, Frames{}, length);
  const Frames at = position_ + unwanted;
  position_ += length;
  if (unwanted > Frames{}) renderer_.pass(unwanted);
  const auto tracks = renderer_.render(length - unwanted);
  writing_.start([this, tracks, at] { write(tracks, at); });
}

void Recorder::write(std::span<const std::span<float>> tracks, Frames at) {
  constexpr float half_a_step_at_24_bits = 0x1p-24F;
  for (Output& output : outputs_) {
    const std::span<float> audio = tracks[output.tracks.front()];
    for (const std::size_t other : std::span(output.tracks).subspan(1))
      std::ranges::transform(audio, tracks[other], audio.begin(), std::plus{});
    if (request_.fade) fade(audio, at);
    if (request_.skips_silent_stems && output.is_silent)
      output.is_silent = peak_of(audio) < half_a_step_at_24_bits;
    output.loop ? output.loop->record(audio) : output.file.write(audio);
  }
  if (loudness_) loudness_->add(tracks.front());
  if (request_.hear) request_.hear(tracks.front());
}

void Recorder::fade(std::span<float> audio, Frames at) const {
  const Frames length = request_.rate.frames(*request_.fade);
  for (std::int64_t sample = 0; sample < std::ssize(audio); ++sample) {
    const Frames frame = at + Frames{sample / synth::channels};
    const Frames from_edge = std::min(frame - extent_.from, *extent_.to - Frames{1} - frame);
    if (from_edge < length) audio[sample] *= static_cast<float>(ratio(from_edge, length));
  }
}

// The tails are added after the limiter. One gain for the whole of every file makes room for them, and keeps
// both the seam and the sum of the stems.
void Recorder::write_loops(const Warn& warn) {
  constexpr Frames block{1 << 14};
  const Frames length = *extent_.to - extent_.from;
  float peak = dsp::Limiter::ceiling;
  for (Frames at; at < length; at += block)
    peak = std::max(peak, peak_of(outputs_.front().loop->read(at, block)));
  const float gain = dsp::Limiter::ceiling / peak;
  for (Output& output : outputs_) {
    for (Frames at; at < length; at += block) {
      const std::span<float> audio = output.loop->read(at, block);
      for (float& sample : audio) sample *= gain;
      output.file.write(audio);
    }
  }
  if (const double cut = -maths::gain_to_decibels(gain); cut >= 0.1)
    warn(fmt::format("the loop is {:.1f} dB quieter than the piece, to make room for its tails", cut));
  if (!outputs_.front().file.has_loop_points())
    warn(fmt::format(
        "only a named WAV file holds loop points; set your player to loop all {} frames, from frame 0",
        length.count));
}

std::vector<OutputFile*> Recorder::finish(const Warn& warn) {
  writing_.finish();
  if (request_.is_loop) write_loops(warn);
  std::vector<OutputFile*> finished;
  for (Output& output : outputs_) {
    const bool is_mix = finished.empty();
    OutputFile* const file = output.file.finish();
    if (is_mix || !request_.skips_silent_stems || !output.is_silent) {
      finished.push_back(file);
    } else {
      skipped_.push_back(file->name());
    }
  }
  return finished;
}

}  // namespace crosstown::tools
