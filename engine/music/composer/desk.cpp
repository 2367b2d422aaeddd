#include "composer/desk.hpp"

namespace crosstown::composer {

namespace {

constexpr BeatTicks tempo_step = one_beat / 4;

}  // namespace

// The mixer opens with the scenario's own keys, which the first section may lie over.
MixDesk::MixDesk(Stage& stage)
    : stage_(stage), told_room_(stage.own.mix.room_at(stage.own.music.tempo, stage.timeline.rate())) {
  for (const score::StripSettings& bus : stage.own.mix.strips)
    told_.push_back(stage.own.mix.levels_of(*bus.layer));
  // No bus has these values, so each is told of its own.
  if (stage.handover != nullptr) {
    told_.assign(told_.size(), {.width = -1});
    told_room_ = {};
  }
  refresh({stage.handover != nullptr ? stage.frames(seconds(0.25)) : Frames{}});
  stage.on_settings.emplace_back([this](score::MixMove move) { refresh(move); });
}

void MixDesk::refresh(score::MixMove move) {
  for (const score::StripSettings& bus : stage_.arrangement.mix.strips) {
    const score::StripLevels levels = stage_.arrangement.mix.levels_of(*bus.layer);
    if (std::exchange(told_[bus.layer->index], levels) != levels)
      stage_.voices.announce(score::StripChange{bus.layer.get(), levels, move});
  }
  refresh_room(move);
}

void MixDesk::refresh_room(score::MixMove move) {
  const score::Room room = stage_.arrangement.mix.room_at(stage_.tempo(), stage_.timeline.rate());
  if (std::exchange(told_room_, room) != room) stage_.voices.announce(score::RoomChange{room, move});
}

Pace::Pace(Stage& stage, MixDesk& desk)
    : stage_(stage), desk_(desk), target_(stage.tempo()), bpm_(target_.bpm()), ramp_from_(bpm_) {
  follow_meter();
  if (stage.handover == nullptr && !stage.settings.meter.is_common())
    stage.voices.announce(score::MeterChange{stage.settings.meter});
  stage.agenda.every_bar([this] { follow_meter(); }, Phase::form);
  stage.agenda.every(
      tempo_step, [this] { follow_tempo(); }, Phase::tempo);
  stage.on_settings.emplace_back([this](score::MixMove /*move*/) { follow_meter(); });
}

void Pace::follow_meter() {
  if (stage_.settings.meter == stage_.bar().meter || !stage_.agenda.is_on_bar_line()) return;
  stage_.timeline.change_meter(stage_.agenda.now(), stage_.settings.meter);
  stage_.voices.announce(score::MeterChange{stage_.settings.meter});
  stage_.agenda.replan();
}

void Pace::follow_tempo() {
  const Tempo tempo = bpm(std::clamp(ramped_bpm() * rubato(), 20.0, 300.0));
  if (tempo == stage_.tempo()) return;
  stage_.timeline.change_tempo(stage_.agenda.now(), tempo);
  stage_.voices.announce(score::TempoChange{tempo});
  desk_.follow_tempo();
}

double Pace::ramped_bpm() {
  const BeatTicks now = stage_.agenda.now();
  if (std::exchange(target_, stage_.settings.tempo) != stage_.settings.tempo) {
    ramp_from_ = bpm_;
    ramp_start_ = now;
    ramp_end_ = now + stage_.settings.tempo_ramp;
  }
  const double done = maths::progress(in_beats(now + tempo_step), in_beats(ramp_start_), in_beats(ramp_end_));
  return bpm_ = done == 1 ? target_.bpm() : maths::blend(ramp_from_, target_.bpm(), done);
}

// It moves on each pulse, which is as fine as a player's own give and take.
double Pace::rubato() const {
  const std::vector<double>& factors = stage_.settings.rubato;
  if (factors.size() == 1) return factors.front();
  const Bar bar = stage_.bar();
  const std::vector<BeatTicks> pulses = bar.meter.pulses();
  const BeatTicks pulse = *std::prev(std::ranges::upper_bound(pulses, stage_.agenda.now() - bar.start));
  const auto index = static_cast<std::size_t>(stage_.form.bar_in_section);
  return maths::blend(factors[index % factors.size()], factors[(index + 1) % factors.size()],
                      ratio(pulse, bar.meter.length()));
}

}  // namespace crosstown::composer
