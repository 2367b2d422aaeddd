#include "composer/tempo_track.hpp"

namespace crosstown::composer {

namespace {

constexpr BeatTicks tempo_step = one_beat / 4;

}  // namespace

TempoTrack::TempoTrack(Performance& performance, MixTrack& mix, bool opens)
    : performance_(performance),
      mix_(mix),
      target_(performance_.clock.tempo()),
      bpm_(target_.bpm()),
      ramp_from_(bpm_) {
  follow_meter();
  if (opens && !performance_.settings().meter.is_common())
    performance_.voices.announce(score::MeterChange{performance_.settings().meter});
  performance_.clock.every_bar([this] { follow_meter(); }, Phase::form);
  performance_.clock.every(
      tempo_step, [this] { follow_tempo(); }, Phase::tempo);
}

void TempoTrack::follow_meter() {
  if (performance_.settings().meter == performance_.clock.bar().meter || !performance_.clock.is_on_bar_line())
    return;
  performance_.piece.timeline.change_meter(performance_.clock.now(), performance_.settings().meter);
  performance_.voices.announce(score::MeterChange{performance_.settings().meter});
  performance_.clock.replan();
}

void TempoTrack::follow_tempo() {
  const Tempo tempo = bpm(std::clamp(ramped_bpm() * rubato(), 20.0, 300.0));
  if (tempo == performance_.clock.tempo()) return;
  performance_.piece.timeline.change_tempo(performance_.clock.now(), tempo);
  performance_.voices.announce(score::TempoChange{tempo});
  mix_.follow_tempo();
}

double TempoTrack::ramped_bpm() {
  const BeatTicks now = performance_.clock.now();
  if (std::exchange(target_, performance_.settings().tempo) != performance_.settings().tempo) {
    ramp_from_ = bpm_;
    ramp_start_ = now;
    ramp_end_ = now + performance_.settings().tempo_ramp;
  }
  const double done = maths::progress(in_beats(now + tempo_step), in_beats(ramp_start_), in_beats(ramp_end_));
  return bpm_ = done == 1 ? target_.bpm() : maths::blend(ramp_from_, target_.bpm(), done);
}

// It moves on each pulse, which is as fine as a player's own give and take.
double TempoTrack::rubato() const {
  const std::vector<double>& factors = performance_.settings().rubato;
  if (factors.size() == 1) return factors.front();
  const Bar bar = performance_.clock.bar();
  const std::vector<BeatTicks> pulses = bar.meter.pulses();
  const BeatTicks pulse = *std::prev(std::ranges::upper_bound(pulses, performance_.clock.now() - bar.start));
  const auto index = static_cast<std::size_t>(performance_.form().place().bar_in_section);
  return maths::blend(factors[index % factors.size()], factors[(index + 1) % factors.size()],
                      ratio(pulse, bar.meter.length()));
}

}  // namespace crosstown::composer
