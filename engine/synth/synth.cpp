#include "synth/synth.hpp"

#include <algorithm>

#include "core/match.hpp"

namespace crosstown::synth {

Synth::Synth(Palette& palette, SampleRate rate, Crew& crew)
    : palette_(palette),
      rate_(rate),
      crew_(crew),
      racks_(rack_count, Rack(max_periods)),
      limiter_(rate),
      left_(max_periods * dsp::period_frames),
      right_(left_.size()) {}

void Synth::play(const score::Cue& cue) {
  match(
      cue.what,
      [&](const score::Note& note) {
        const Zone& zone = palette_.zone_for(note.sound, note.pitch);
        rack_of(note.id).schedule(cue.frame, Voice(note, cue.frame, zone, rate_));
      },
      [&](const score::Release& release) { rack_of(release.id).schedule(cue.frame, release); },
      [&](const score::Ramp& ramp) { rack_of(ramp.id).schedule(cue.frame, ramp); });
}

Frames Synth::horizon(Frames length) const { return round_up(next_ + length, Frames{dsp::period_frames}); }

void Synth::render(std::span<float> block) {
  const Frames length{std::ssize(block) / channels};
  const Frames end = horizon(length);
  for (std::int64_t done = 0; done < length.count; ++done, next_ += Frames{1}) {
    if (next_ >= mix_end_) mix_until(end);
    block[channels * done] = left_[(next_ - mix_start_).count];
    block[channels * done + 1] = right_[(next_ - mix_start_).count];
  }
}

void Synth::mix_until(Frames end) {
  mix_start_ = mix_end_;
  mix_end_ = std::min(end, mix_start_ + Frames{std::ssize(left_)});
  crew_.run(*this, rack_count);

  const auto frames = static_cast<int>((mix_end_ - mix_start_).count);
  const dsp::Stereo mix{left_.data(), right_.data()};
  dsp::clear(mix, frames);
  for (Rack& rack : racks_) {
    if (!rack.is_silent()) dsp::add(rack.bus(), mix, frames);
  }
  limiter_.process(mix, frames);
}

void Synth::run_job(int index) {
  racks_[index].render(mix_start_, static_cast<int>((mix_end_ - mix_start_).count / dsp::period_frames));
}

}  // namespace crosstown::synth
