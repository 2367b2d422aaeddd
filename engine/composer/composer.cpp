#include "composer/composer.hpp"

#include "composer/layers/layers.hpp"
#include "composer/progression.hpp"
#include "core/maths.hpp"

namespace crosstown::composer {

Composer::Composer(const Settings& settings, const Town& town, Seed seed, SampleRate rate,
                   score::Player& player)
    : stage_(settings, town, seed, rate, player) {
  stage_.performer.announce(score::TempoChange{settings.tempo});
  stage_.agenda.every(
      one_beat, [this] { follow_requests(); }, Phase::rhythm);
  parts_.push_back(std::make_unique<Progression>(stage_));
  if (settings.pads.enabled) parts_.push_back(make_pads(stage_));
  if (settings.pulses.enabled) parts_.push_back(make_pulses(stage_));
  if (settings.bass.enabled) parts_.push_back(make_bass(stage_));
  if (settings.horns.enabled) parts_.push_back(make_horns(stage_));
}

void Composer::hear(const events::Event& event) {
  advance_to(event.time);
  stage_.city.hear(event);
  if (event.as<events::Hour>()) stage_.performer.announce(stage_.city.report());
  for (const auto& part : parts_) part->hear(event);
  if (const auto* end = event.as<events::End>()) finish(*end);
}

void Composer::advance_to(Micros time) { stage_.agenda.run_before(stage_.clock.first_tick_from(time)); }

// The count jumps with every car, so the music follows its recent average.
void Composer::follow_requests() {
  constexpr Micros memory = seconds(8);
  const PulseSettings& pulses = stage_.settings.pulses;
  usual_requests_ = maths::blend(usual_requests_, static_cast<double>(stage_.city.report().requests),
                                 ratio(stage_.clock.time_at(one_beat), memory));
  if (pulses.enabled)
    stage_.drive = maths::progress(usual_requests_, pulses.from_requests, pulses.full_requests);
}

void Composer::finish(const events::End& end) {
  stage_.agenda.clear();
  stage_.performer.release_all(seconds(4));
  summary_ = stage_.performer.summary();
  summary_->score = stage_.city.report().score;
  summary_->game_over = end.reason == events::Ending::game_over;
}

}  // namespace crosstown::composer
