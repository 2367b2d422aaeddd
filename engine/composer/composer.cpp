#include "composer/composer.hpp"

#include "composer/effects.hpp"
#include "composer/groove.hpp"
#include "composer/layers/layers.hpp"
#include "composer/progression.hpp"

namespace crosstown::composer {

Composer::Composer(const Settings& settings, const Town& town, Seed seed, SampleRate rate,
                   score::Player& player)
    : stage_(settings, town, seed, rate, player) {
  stage_.performer.announce(score::TempoChange{settings.tempo});
  stage_.agenda.every(
      one_beat, [this] { follow_requests(); }, Phase::rhythm);
  add_part<Progression>();
  add_part<Groove>();
  add_part<EffectsDesk>().refresh();
  for (const auto make_layer : {make_pads, make_pulses, make_bass, make_drums, make_horns, make_engines,
                                make_trains, make_warnings, make_interface, make_chords}) {
    parts_.push_back(make_layer(stage_));
  }
}

void Composer::hear(const events::Event& event) {
  const auto* end = event.as<events::End>();
  advance_to(event.time);
  stage_.city.hear(event);
  if (event.as<events::Hour>()) stage_.performer.announce(stage_.city.report());
  if (end != nullptr) {
    stage_.agenda.clear();
    stage_.performer.release_all(seconds(end->reason == events::Ending::game_over ? 1.5 : 4));
  }
  for (const auto& part : parts_) part->hear(event);
  if (end != nullptr) finish(*end);
}

void Composer::advance_to(Micros time) { stage_.agenda.run_before(stage_.clock.first_tick_from(time)); }

// The count jumps with every car, so the music follows its recent average.
void Composer::follow_requests() {
  constexpr Micros memory = seconds(8);
  const PulseSettings& pulses = stage_.settings.pulses;
  usual_requests_ = maths::blend(usual_requests_, static_cast<double>(stage_.city.report().requests),
                                 ratio(stage_.clock.time_at(one_beat), memory));
  stage_.drive =
      pulses.enabled ? maths::progress(usual_requests_, pulses.from_requests, pulses.full_requests) : 0;
}

// After the last chord and the last note, the effects ring on under a fade.
void Composer::finish(const events::End& end) {
  constexpr Micros last_chord = seconds(1);
  constexpr Micros ring = seconds(2.5);
  constexpr Micros closing_silence = seconds(0.05);
  Performer& performer = stage_.performer;
  advance_to(stage_.time() + last_chord);
  advance_to(stage_.clock.rate().time(performer.silent_at()));
  performer.announce(score::FadeOut{stage_.frames(ring)});
  summary_ = {performer.frame() + stage_.frames(ring + closing_silence), performer.notes(),
              performer.peak_voices(), stage_.city.report().score, end.reason == events::Ending::game_over};
}

}  // namespace crosstown::composer
