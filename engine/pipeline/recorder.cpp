#include "pipeline/recorder.hpp"

#include "pipeline/sound_files.hpp"
#include "report/city_page.hpp"

namespace crosstown::pipeline {
namespace {

synth::Setup setup_for(const RenderRequest& request, const scenario::Scenario& scenario, double gain) {
  synth::Setup setup{scenario.mix, scenario.music.tempo, request.rate, request.stems.has_value()};
  setup.mix.gain += gain;
  return setup;
}

}  // namespace

Recorder::Recorder(const RenderRequest& request, const scenario::Scenario& scenario,
                   const std::filesystem::path& name, double gain, const Warn& warn)
    : studio_(palette_with(scenario.sounds, warn), setup_for(request, scenario, gain),
              request.audio->threads),
      start_(request.rate.frames(request.from.value_or(Micros{}))) {
  const Micros end =
      std::min(latest_end(scenario.duration), request.to.value_or(limits::audio_length)) + limits::tail;
  AudioShape shape{request.audio->format, request.rate, request.rate.frames(end) - start_, start_};
  synth().listen_from(start_);
  if (request.is_metered || request.has_report) loudness_.emplace(request.rate, report::trace_step);
  files_.emplace_back(name, shape);
  if (!request.stems) return;
  make_folder(*request.stems);
  for (shape.track = 1; shape.track <= synth::stem_count; ++shape.track)
    files_.emplace_back(
        *request.stems / fmt::format("{}{}", synth::track_name(shape.track), name_of(container_of(name))),
        shape);
}

void Recorder::record(Frames length) {
  const Frames unwanted = std::clamp(start_ - position_, Frames{}, length);
  position_ += length;
  if (unwanted > Frames{}) synth().pass(unwanted);
  const auto tracks = studio_.render(length - unwanted);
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

}  // namespace crosstown::pipeline
