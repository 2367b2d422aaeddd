#include "composer/progression.hpp"

namespace crosstown::composer {

Progression::Progression(Stage& stage)
    : stage_(stage),
      rng_(stage.seed, "key change"),
      watch_(stage, stage.settings.chord_changes, Rng(stage.seed, "chord occasions"), Phase::harmony,
             [this](score::HarmonyCause cause) { change(cause); }) {
  stage.performer.announce(score::HarmonyChange{score::HarmonyCause::start, score::Outcome::set,
                                                stage.harmony.scale(), stage.harmony.window()});
  stage.agenda.every(
      one_bar, [this] { change_if_overdue(); }, Phase::harmony);
}

void Progression::change(score::HarmonyCause cause) {
  const int common_tones = stage_.harmony.common_tones(stage_.city.report().week);
  const score::HarmonyChange change =
      stage_.harmony.change(cause, common_tones, rng_.chance(stage_.settings.key_change));
  stage_.performer.announce(change);
  if (change.outcome == score::Outcome::timeout) return;
  stage_.performer.release_outside(change.scale);
  for (const auto& listener : stage_.on_chord) listener();
}

// A city where nothing happens would otherwise hold one chord for ever.
void Progression::change_if_overdue() {
  constexpr Micros longest_hold = seconds(45);
  if (stage_.time() - stage_.clock.time_at(watch_.latest()) >= longest_hold)
    watch_.force(score::HarmonyCause::overdue);
}

}  // namespace crosstown::composer
