#include "composer/composer.hpp"

#include "composer/layers/layers.hpp"
#include "composer/metro/metro.hpp"
#include "composer/night.hpp"
#include "core/limits.hpp"

namespace crosstown::composer {

Composer::Composer(const Settings& settings, const Town& town, Seed seed, SampleRate rate,
                   score::Player& player, Script* script)
    : stage_(settings, town, seed, rate, player) {
  stage_.performer.announce(score::TempoChange{settings.tempo});
  stage_.agenda.every(
      one_beat, [this] { follow_requests(); }, Phase::rhythm);
  const bool is_metro = !settings.metro.weeks.empty();
  Progression* const progression = is_metro ? nullptr : &add_part<Progression>();
  Groove* const groove = is_metro ? nullptr : &add_part<Groove>();
  if (is_metro) {
    for (const auto make_part : {make_sliding_window, make_flams}) parts_.push_back(make_part(stage_));
  }
  add_part<Nightfall>();
  auto& effects = add_part<EffectsDesk>();
  effects.refresh();
  for (const auto make_layer :
       {make_pads, is_metro ? make_lines : make_pulses, make_bass, make_drums, make_horns, make_engines,
        make_trains, make_warnings, make_interface, make_chords}) {
    parts_.push_back(make_layer(stage_));
  }
  if (script != nullptr)
    parts_.push_back(std::make_unique<Prompter>(Controls{stage_, effects, progression, groove}, *script));
}

void Composer::hear(const events::Event& event) {
  const auto* end = event.as<events::End>();
  advance_to(event.time);
  stage_.city.hear(event);
  if (event.as<events::Hour>()) stage_.performer.announce(stage_.city.report());
  if (end != nullptr) {
    stage_.agenda.clear();
    stage_.on_chord.clear();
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
  constexpr Micros last_chord = seconds(2);
  constexpr Micros ring = seconds(2.5);
  constexpr Micros closing_silence = seconds(0.05);
  Performer& performer = stage_.performer;
  const Micros latest_fade = stage_.time() + limits::tail - ring - closing_silence * 2;
  advance_to(stage_.time() + last_chord);
  stage_.agenda.clear();
  advance_to(std::min(latest_fade, stage_.clock.rate().time(performer.silent_at())));
  performer.announce(score::FadeOut{stage_.frames(ring)});
  summary_ = {performer.frame() + stage_.frames(ring + closing_silence), performer.notes(),
              performer.peak_voices(), stage_.city.report().score, end.reason == events::Ending::game_over};
}

}  // namespace crosstown::composer
