#include "synth/synth.hpp"

#include <algorithm>

#include "core/match.hpp"

namespace crosstown::synth {
namespace {

void interleave(dsp::Stereo source, std::int64_t frames, float* target) {
  for (std::int64_t i = 0; i < frames; ++i) {
    target[channels * i] = source.left[i];
    target[channels * i + 1] = source.right[i];
  }
}

}  // namespace

Synth::Synth(Palette& palette, const Setup& setup, Crew& crew)
    : palette_(palette),
      rate_(setup.rate),
      crew_(crew),
      automation_(setup.rate),
      mixer_(setup, max_periods * dsp::period_frames),
      controls_(max_periods) {
  const auto add_rack = [&](score::Layer layer) {
    racks_.emplace_back(layer, mixer_.gain_of(layer), max_periods);
  };
  for (int count = 0; count < engine_racks; ++count) add_rack(score::Layer::engine);
  for (std::size_t layer = 0; layer < enum_names<score::Layer>.size(); ++layer) {
    if (static_cast<score::Layer>(layer) != score::Layer::engine) add_rack(static_cast<score::Layer>(layer));
  }
}

void Synth::play(const score::Cue& cue) {
  const auto automate = [&](const Automation::Change& what) { automation_.schedule(cue.frame, what); };
  match(
      cue.what, [&](const score::Note& note) { start(note, cue.frame); },
      [&](const score::Release& release) { change(release.id, cue.frame, release); },
      [&](const score::Ramp& ramp) { change(ramp.id, cue.frame, ramp); },
      [&](const score::Effects& what) { automate(what); }, [&](const score::Bend& what) { automate(what); },
      [&](const score::FadeOut& what) { automate(what); });
}

void Synth::start(const score::Note& note, Frames onset) {
  Rack& rack = note.layer == score::Layer::engine ? racks_[note.id.value % engine_racks]
                                                  : *std::ranges::find(racks_, note.layer, &Rack::layer);
  if (rack.gain() == 0) return;
  for (Source source : palette_.sources_for(note, rate_)) {
    source.left *= rack.gain();
    source.right *= rack.gain();
    rack.schedule(onset, Voice(note, onset, source, rate_));
  }
}

void Synth::change(score::NoteId id, Frames at, const Rack::Change& what) {
  if (Rack& rack = racks_[id.value % engine_racks]; rack.has(id)) return rack.schedule(at, what);
  for (Rack& rack : std::span(racks_).subspan(engine_racks)) {
    if (rack.has(id)) return rack.schedule(at, what);
  }
}

Frames Synth::horizon(Frames length) const { return round_up(next_ + length, Frames{dsp::period_frames}); }

void Synth::render(std::span<float> block, std::span<const std::span<float>> stems) {
  const Frames first = next_;
  const Frames last = first + Frames{std::ssize(block) / channels};
  const Frames end = horizon(last - first);
  while (next_ < last) {
    while (next_ >= mix_end_) mix_until(end);
    const Frames length = std::min(last, mix_end_) - next_;
    for (std::size_t track = 0; track <= stems.size(); ++track) {
      const std::span<float> target = track == 0 ? block : stems[track - 1];
      interleave(mixer_.output(track) + (next_ - mix_start_).count, length.count,
                 &target[channels * (next_ - first).count]);
    }
    next_ += length;
  }
}

// Starting on one of the limiter's windows lets it fall into step with that of a whole render.
void Synth::listen_from(Frames frame) {
  const Frames early = std::max(Frames{}, frame - mixer_.memory());
  audible_from_ = early - early % Frames{dsp::Limiter::window};
}

void Synth::pass(Frames length) {
  const Frames end = horizon(length);
  while (mix_end_ < end) mix_until(end);
  next_ += length;
}

void Synth::mix_until(Frames end) {
  mix_start_ = mix_end_;
  mix_end_ = std::min(end, mix_start_ + Frames{max_periods * dsp::period_frames});
  const bool is_audible = mix_start_ >= audible_from_;
  if (!is_audible) mix_end_ = std::min(mix_end_, audible_from_);
  const auto frames = static_cast<int>((mix_end_ - mix_start_).count);
  controls_.resize(frames / dsp::period_frames);
  automation_.plan(mix_start_, controls_);
  crew_.run(*this, static_cast<int>(racks_.size()));
  if (!is_audible) return;

  mixer_.begin(frames);
  for (Rack& rack : racks_) {
    if (!rack.is_silent()) mixer_.add(rack.layer(), rack.bus());
  }
  mixer_.finish(controls_);
}

void Synth::run_job(int index) { racks_[index].render(mix_start_, controls_, mix_start_ >= audible_from_); }

}  // namespace crosstown::synth
