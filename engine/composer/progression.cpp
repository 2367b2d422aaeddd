#include "composer/progression.hpp"

namespace crosstown::composer {

using score::HarmonyCause;

Progression::Progression(Stage& stage)
    : stage_(stage),
      rng_(stage.seed, "key change"),
      watch_(stage, stage.settings.chord_changes, Rng(stage.seed, "chord occasions"), Phase::harmony,
             [this](HarmonyCause cause) { search(cause); }) {
  stage.performer.announce_harmony(stage.harmony.report(HarmonyCause::start, score::Outcome::set));
  stage.agenda.every(
      one_bar, [this] { search_if_overdue(); }, Phase::harmony);
}

void Progression::hear(const events::Event& event) {
  Agenda& agenda = stage_.agenda;
  if (event.as<events::Night>())
    agenda.at(
        agenda.next_on(one_beat), [this] { follow_night(); }, Phase::harmony);
  if (stage_.city.is_new_week() && rng_.chance(stage_.settings.week_transposes)) {
    agenda.at(
        agenda.next_on(one_bar), [this] { publish(stage_.harmony.transpose(HarmonyCause::week)); },
        Phase::harmony);
    return;
  }
  watch_.hear(event);
}

void Progression::search(HarmonyCause cause) {
  const score::CityReport& city = stage_.city.report();
  const bool new_key = rng_.chance(stage_.settings.key_change);
  publish(stage_.harmony.change({cause, stage_.harmony.common_tones(city.week), new_key, city.night}));
}

// A city where nothing happens would otherwise hold one chord for ever.
void Progression::search_if_overdue() {
  if (stage_.time() - stage_.clock.time_at(watch_.latest()) >= stage_.settings.longest_chord)
    watch_.force(HarmonyCause::overdue);
}

void Progression::follow_night() {
  const bool lifted = stage_.city.report().night && stage_.settings.effects.night_lift;
  if (lifted == stage_.performer.is_lifted()) return;
  stage_.performer.set_lifted(lifted);
  publish(stage_.harmony.report(HarmonyCause::night, score::Outcome::transposed));
}

void Progression::publish(const score::HarmonyChange& change) {
  stage_.performer.announce_harmony(change);
  if (change.outcome == score::Outcome::timeout || std::exchange(has_news_, true)) return;
  const auto tell_layers = [this] {
    has_news_ = false;
    for (const auto& listener : stage_.on_chord) listener();
  };
  stage_.agenda.at(stage_.agenda.now(), tell_layers, Phase::rhythm);
}

}  // namespace crosstown::composer
