#include "composer/tracks.hpp"

#include <utility>

namespace crosstown::composer {

namespace {

/// What a line of the log would show of a strip.
score::StripLevels without_others(score::StripLevels levels) {
  levels.held_gain = 1;
  levels.lingers = false;
  for (score::SendSettings& send : levels.sends) send.held_gain = 1;
  if (levels.effects) std::erase_if(*levels.effects, [](const auto& insert) { return insert.presence == 0; });
  if (levels.inserts().empty()) levels.effects.reset();
  return levels;
}

/// Under `mix`, `buses` and `snapshots`, and each layer's `controls`.
class MixTrack final : public Part {
 public:
  // The mixer opens with the scenario's own keys, which the first section may lie over.
  MixTrack(Performance& performance, bool opens) : performance_(performance) {
    const Arrangement& own = performance.keys.own();
    for (const score::StripSettings* strip : own.mix.all())
      told_.push_back(opens ? std::optional(own.mix.levels_of(*strip)) : std::nullopt);
    if (opens) told_master_ = own.mix.master;
    if (opens) told_room_ = own.mix.room_at(own.music.tempo, performance.clock.timeline().rate());
    on_settings({opens ? Frames{} : performance.clock.frames(seconds(0.25))});
  }

  void on_settings(score::MixMove move) override {
    mix_ = performance_.keys.mix();
    auto told = told_.begin();
    for (const score::StripSettings* strip : mix_.all()) {
      const score::StripLevels levels = mix_.levels_of(*strip);
      const std::optional<score::StripLevels> before = std::exchange(*told++, levels);
      if (before == levels) continue;
      const score::MixMove its_move{
          move.length, move.is_passing || (before && without_others(*before) == without_others(levels))};
      if (strip->layer)
        performance_.voices.announce(score::StripChange{strip->layer.get(), levels, its_move});
      else performance_.voices.announce(score::BusChange{strip->name, levels, its_move});
    }
    refresh_master(move);
    refresh_room(move);
    performance_.voices.controllers().follow_keys(move.length);
  }

  void on_resume() override {
    std::ranges::fill(told_, std::nullopt);
    told_master_.reset();
    told_room_.reset();
    on_settings({});
  }

  /// The echo keeps in time.
  void follow_tempo() { refresh_room({performance_.clock.frames(LiveSettings::usual_fade), true}); }

 private:
  // The log has its gain already, in the line of each layer.
  void refresh_master(score::MixMove move) {
    if (told_master_ == mix_.master) return;
    score::StripLevels before = std::exchange(told_master_, mix_.master).value_or(score::StripLevels{});
    before.gain = mix_.master.gain;
    move.is_passing |= without_others(before) == without_others(mix_.master);
    performance_.voices.announce(
        score::BusChange{std::string(score::MixSettings::master_name), mix_.master, move});
  }

  void refresh_room(score::MixMove move) {
    const Clock& clock = performance_.clock;
    const score::Room room = mix_.room_at(clock.tempo(), clock.timeline().rate());
    if (std::exchange(told_room_, room) != room) performance_.voices.announce(score::RoomChange{room, move});
  }

  Performance& performance_;
  score::MixSettings mix_;
  /// Empty for what the mixer may have in any state.
  std::vector<std::optional<score::StripLevels>> told_;
  std::optional<score::StripLevels> told_master_;
  std::optional<score::Room> told_room_;
};

constexpr BeatTicks tempo_step = one_beat / 4;

/// Changes the metre on bar lines, and the tempo on sixteenths.
class TempoTrack final : public Part {
 public:
  TempoTrack(Performance& performance, MixTrack& mix, bool opens) : performance_(performance), mix_(mix) {
    follow_meter();
    if (opens && !performance_.clock.bar().meter.is_common())
      performance_.voices.announce(score::MeterChange{performance_.clock.bar().meter});
    performance_.clock.every_bar([this] { follow_meter(); }, Phase::form);
    performance_.clock.every(
        tempo_step, [this] { follow_tempo(); }, Phase::tempo);
  }

  void on_settings(score::MixMove /*move*/) override { follow_meter(); }

  // A transition, or a cue's own map, may change the tempo between two sixteenths.
  void on_place() override {
    Clock& clock = performance_.clock;
    const Settings& settings = performance_.settings();
    const auto follow_at = [&](BeatTicks tick) { clock.at(tick, follow_tempo_(), Phase::tempo); };
    follow_meter();
    if (clock.is_at_cut()) follow_at(clock.now());
    if (!settings.cue_bars) return;
    const Bar& written = bar_of_cue(settings, bar_in_section());
    for (const BeatTicks place : settings.cue->tempo_changes_in(written))
      follow_at(clock.bar().start + place);
  }

  void keep(State& state) override {
    state("target bpm ramp_from ramp_start ramp_end", target_, bpm_, ramp_from_, ramp_start_, ramp_end_);
  }

 private:
  std::int64_t bar_in_section() const {
    return performance_.has_form() ? performance_.form().place().bar_in_section : 0;
  }

  void follow_meter() {
    const Meter& meter = meter_in(performance_.settings(), bar_in_section());
    if (meter == performance_.clock.bar().meter || !performance_.clock.is_on_bar_line()) return;
    performance_.piece.timeline.change_meter(performance_.clock.now(), meter);
    performance_.voices.announce(score::MeterChange{meter});
    performance_.clock.replan();
  }

  void follow_tempo() {
    const Settings& settings = performance_.settings();
    Tempo tempo = bpm(std::clamp(ramped_bpm() * rubato(), 20.0, 300.0));
    if (settings.cue_bars) {
      const BeatTicks place = performance_.clock.now() - performance_.clock.bar().start;
      tempo = settings.cue->tempo_at(bar_of_cue(settings, bar_in_section()).start + place, tempo);
    }
    if (tempo == performance_.clock.tempo()) return;
    performance_.piece.timeline.change_tempo(performance_.clock.now(), tempo);
    performance_.voices.announce(score::TempoChange{tempo});
    mix_.follow_tempo();
  }

  double ramped_bpm() {
    const BeatTicks now = performance_.clock.now();
    if (std::exchange(target_, performance_.settings().tempo) != performance_.settings().tempo) {
      ramp_from_ = bpm_;
      ramp_start_ = now;
      ramp_end_ = now + performance_.settings().tempo_ramp;
    }
    const double done =
        maths::progress(in_beats(now + tempo_step), in_beats(ramp_start_), in_beats(ramp_end_));
    return bpm_ = done == 1 ? target_.bpm() : maths::blend(ramp_from_, target_.bpm(), done);
  }

  // It moves on each pulse, which is as fine as a player's own give and take.
  double rubato() const {
    const std::vector<double>& factors = performance_.settings().rubato;
    if (factors.size() == 1) return factors.front();
    const Bar bar = performance_.clock.bar();
    const std::vector<BeatTicks> pulses = bar.meter.pulses();
    const BeatTicks pulse =
        *std::prev(std::ranges::upper_bound(pulses, performance_.clock.now() - bar.start));
    const auto index = static_cast<std::size_t>(performance_.form().place().bar_in_section);
    return maths::blend(factors[index % factors.size()], factors[(index + 1) % factors.size()],
                        ratio(pulse, bar.meter.length()));
  }

  Performance& performance_;
  MixTrack& mix_;
  Tempo target_ = performance_.clock.tempo();
  double bpm_ = target_.bpm();
  double ramp_from_ = bpm_;
  BeatTicks ramp_start_;
  BeatTicks ramp_end_;
  Action<> follow_tempo_{performance_.clock, "follow", this, &TempoTrack::follow_tempo};
};

}  // namespace

void add_mix_and_tempo_tracks(Performance& performance, bool opens) {
  performance.add_part<TempoTrack>("tempo", performance.add_part<MixTrack>("mix", opens), opens);
}

void MasterTrack::refresh() {
  const EffectSettings& settings = performance_.settings().effects;
  score::Effects effects{settings.low_pass, settings.high_pass, as_fraction(settings.echo)};
  performance_.piece.extensions.tell(&ExtensionState::adjust, effects);
  if (std::exchange(told_, effects) != effects) performance_.voices.announce(effects);
}

}  // namespace crosstown::composer
