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
  if (stage_.city.is_new_week() && rng_.chance(stage_.settings.week_transposes)) {
    agenda.at(
        agenda.next_on(one_bar), [this] { stage_.publish(stage_.harmony.transpose(HarmonyCause::week)); },
        Phase::harmony);
    return;
  }
  watch_.hear(event);
}

void Progression::search(HarmonyCause cause) {
  const score::CityReport& city = stage_.city.report();
  const bool new_key = rng_.chance(stage_.settings.key_change);
  stage_.publish(stage_.harmony.change({cause, stage_.harmony.common_tones(city.week), new_key, city.night}));
}

// A city where nothing happens would otherwise hold one chord for ever.
void Progression::search_if_overdue() {
  if (stage_.time() - stage_.clock.time_at(watch_.latest()) >= stage_.settings.longest_chord)
    watch_.force(HarmonyCause::overdue);
}

void Progression::force(std::optional<int> common_tones, bool new_key) {
  const score::CityReport& city = stage_.city.report();
  watch_.note_change();
  stage_.publish(stage_.harmony.change({HarmonyCause::script,
                                        common_tones.value_or(stage_.harmony.common_tones(city.week)),
                                        new_key, city.night}));
}

}  // namespace crosstown::composer
