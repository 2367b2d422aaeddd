#include "composer/network.hpp"

namespace crosstown::composer {

using score::HarmonyCause;

void OccasionWatch::hear(const events::Event& event) {
  if (event.as<events::Destination>()) consider(HarmonyCause::destination, chances_.destination);
  if (event.as<events::Connection>()) consider(HarmonyCause::connection, chances_.connection);
  if (stage_.city.is_new_day()) consider(HarmonyCause::day, chances_.day);
}

void OccasionWatch::force(HarmonyCause cause) {
  const BeatTicks bar = stage_.agenda.next_bar_line();
  if (std::exchange(latest_, bar) == bar) return;
  stage_.agenda.at(
      bar, [this, cause] { change_(cause); }, phase_);
}

void OccasionWatch::consider(HarmonyCause cause, Share chance) {
  if (stage_.agenda.next_bar_line() >= latest_ + chances_.rest && rng_.chance(chance)) force(cause);
}

using score::HarmonyCause;

NetworkHarmony::NetworkHarmony(Stage& stage)
    : HarmonyPart(stage, HarmonySource::network),
      key_(stage.settings.key),
      rng_(stage.seed, "key change"),
      watch_(stage, stage.settings.chord_changes, Rng(stage.seed, "chord occasions"), Phase::harmony,
             [this](HarmonyCause cause) { search(cause); }) {
  if (is_in_charge() && stage.handover != nullptr) follow_on(*stage.handover);
  if (is_in_charge() && stage.handover == nullptr)
    stage.voices.announce_harmony(stage.harmony.report(HarmonyCause::start, score::Outcome::set));
  stage.agenda.every_bar([this] { search_if_overdue(); }, Phase::harmony);
}

void NetworkHarmony::hear(const events::Event& event) {
  if (!is_in_charge()) return;
  Agenda& agenda = stage_.agenda;
  if (stage_.city.is_new_week() && rng_.chance(stage_.settings.week_transposes)) {
    agenda.at(
        agenda.next_bar_line(),
        [this] {
          if (is_in_charge()) stage_.publish(stage_.harmony.transpose(HarmonyCause::week));
        },
        Phase::harmony);
    return;
  }
  watch_.hear(event);
}

// It sets out from the last chord, and asks for few enough common tones that a smaller scale can follow a
// larger.
void NetworkHarmony::take_over() {
  watch_.note_change();
  Harmony& harmony = stage_.harmony;
  const score::CityReport& city = stage_.city.report();
  if (stage_.settings.key) harmony.set_tonic(stage_.settings.key->tonic.pitch_class());
  const int common_tones = std::min(harmony.common_tones(city.week), 3);
  score::HarmonyChange change = harmony.change({HarmonyCause::section, common_tones, false, city.night});
  if (change.outcome == score::Outcome::timeout) change = harmony.transpose(HarmonyCause::section, 0);
  stage_.publish(change);
  follow_settings();
}

// An edit that leaves the harmony alone keeps its chord. Otherwise it asks for as many common tones as it can
// get.
void NetworkHarmony::follow_on(const Handover& handover) {
  watch_.note_change();
  Harmony& harmony = stage_.harmony;
  const Settings& old = handover.before.settings;
  if (handover.keeps_place && old.source() == HarmonySource::network &&
      text_of(old.qualities) == text_of(stage_.settings.qualities)) {
    key_ = old.key;
    stage_.publish(harmony.report(HarmonyCause::scenario, score::Outcome::set));
    return follow_settings();
  }
  for (int common_tones = 4; common_tones >= 0; --common_tones) {
    const score::HarmonyChange change =
        harmony.change({HarmonyCause::scenario, common_tones, false, stage_.city.report().night});
    if (change.outcome != score::Outcome::timeout) return stage_.publish(change);
  }
  stage_.publish(harmony.transpose(HarmonyCause::scenario, 0));
}

void NetworkHarmony::follow_settings() {
  const auto& key = stage_.settings.key;
  if (std::exchange(key_, key) == key || !key) return;
  const theory::Semitones step =
      key->tonic.pitch_class().from(stage_.harmony.tonic().number() - 6) - stage_.harmony.tonic().number();
  if (step != 0) stage_.publish(stage_.harmony.transpose(HarmonyCause::section, step));
}

void NetworkHarmony::search(HarmonyCause cause) {
  if (!is_in_charge()) return;
  const score::CityReport& city = stage_.city.report();
  const bool new_key = rng_.chance(stage_.settings.key_change);
  stage_.publish(stage_.harmony.change({cause, stage_.harmony.common_tones(city.week), new_key, city.night}));
}

// A city where nothing happens would otherwise hold one chord for ever.
void NetworkHarmony::search_if_overdue() {
  if (is_in_charge() &&
      stage_.time() - stage_.timeline.time_at(watch_.latest()) >= stage_.settings.longest_chord)
    watch_.force(HarmonyCause::overdue);
}

void NetworkHarmony::force(std::optional<int> common_tones, bool new_key) {
  if (!is_in_charge()) return;
  const score::CityReport& city = stage_.city.report();
  watch_.note_change();
  stage_.publish(stage_.harmony.change({HarmonyCause::script,
                                        common_tones.value_or(stage_.harmony.common_tones(city.week)),
                                        new_key, city.night}));
}

Groove::Groove(Stage& stage)
    : stage_(stage),
      rng_(stage.seed, "groove"),
      watch_(stage, stage.settings.rhythm_changes, Rng(stage.seed, "rhythm occasions"), Phase::rhythm,
             [this](score::HarmonyCause /*cause*/) { redraw(); }) {
  stage.agenda.every_bar([this] { welcome_groups(); }, Phase::rhythm);
}

void Groove::welcome_groups() {
  for (const GroupId group : stage_.rhythms.ids()) {
    if (stage_.rhythms[group] || stage_.city.destinations_of(group).empty()) continue;
    playing_.push_back(group);
    assign(group, stage_.settings.rhythms);
    tell_layers();
  }
}

void Groove::redraw() {
  if (playing_.empty()) return;
  if (stage_.settings.redraw == Redraw::all) {
    for (const GroupId group : playing_) assign(group, stage_.settings.rhythms);
  } else {
    const bool in_order = stage_.settings.redraw_order == Order::in_order;
    assign(in_order ? playing_[redraws_++ % playing_.size()] : rng_.pick(playing_), stage_.settings.rhythms);
  }
  tell_layers();
}

void Groove::force(GroupId group, const std::vector<theory::Rhythm>& choices) {
  welcome_groups();
  for (const GroupId playing : playing_) {
    if (!group || group == playing) assign(playing, choices.empty() ? stage_.settings.rhythms : choices);
  }
  tell_layers();
}

void Groove::assign(GroupId group, const std::vector<theory::Rhythm>& choices) {
  const bool in_order = stage_.settings.redraw_order == Order::in_order;
  stage_.rhythms[group] = in_order ? choices[assignments_++ % choices.size()] : rng_.pick(choices);
  stage_.voices.announce(score::RhythmChange{stage_.layer("pulse"), group, *stage_.rhythms[group]});
}

void Groove::tell_layers() const {
  for (const auto& listener : stage_.on_rhythm) listener();
}

}  // namespace crosstown::composer
