#include "composer/stage.hpp"

namespace crosstown::composer {

namespace {

Arrangement opening_of(const Composition& composition, const Handover* handover) {
  if (composition.sections.empty()) return static_cast<const Arrangement&>(composition);
  const bool goes_on = handover != nullptr && handover->keeps_place;
  return composition.arrangement_in(
      composition
          .sections[goes_on ? composition.sections.find(handover->before.form.section).value_or(0) : 0]);
}

}  // namespace

Stage::Stage(const Composition& its_composition, const Town& town, Seed piece, Timeline& its_timeline,
             score::CueSink& sink, const Handover* its_handover)
    : handover(its_handover),
      composition(its_composition),
      parameters(composition.parameters),
      scope(composition.scope(parameters, true)),
      own(static_cast<const Arrangement&>(composition)),
      arrangement(opening_of(composition, handover)),
      seed(piece),
      timeline(its_timeline),
      agenda(timeline, handover != nullptr ? handover->before.agenda.now() : BeatTicks{}),
      city(handover != nullptr ? handover->before.city : CityView(town)),
      harmony(settings, town.groups, piece),
      voices(settings, composition, agenda, timeline, sink),
      rhythms(town.groups) {
  if (handover == nullptr) {
    timeline = Timeline(settings.tempo, timeline.rate(), settings.meter);
    return;
  }
  harmony.follow_on(handover->before.harmony, handover->keeps_place);
  voices.follow_on(handover->before.voices);
  drive = handover->before.drive;
  for (const auto& [name, value] : handover->parameters) {
    if (const auto index = find_name(name, names_in(composition.parameters.rows)))
      parameters.set(*index, value, time());
  }
  parameters.advance(city, settings.arc_weeks, time());
  parameters.arrive();
  arrangement.follow(scope);
}

void Stage::publish(const score::HarmonyChange& change) {
  voices.announce_harmony(change);
  if (change.outcome == score::Outcome::timeout || std::exchange(has_new_chord, true)) return;
  const auto tell_layers = [this] {
    has_new_chord = false;
    for (const auto& listener : on_chord) listener();
  };
  agenda.at(agenda.now(), tell_layers, Phase::rhythm);
}

void Stage::check(const Node& keys) const {
  Arrangement trial = arrangement;
  trial.take(keys, scope);
  trial.follow(scope);
  Mistakes mistakes;
  trial.check(keys, {own.music.meter}, mistakes);
  mistakes.throw_if_any();
}

void Stage::set(const Node& keys, Micros fade) {
  own.take(keys, scope);
  arrangement.take(keys, scope);
  tell_of_settings({frames(fade)});
}

void Stage::set_parameter(std::size_t index, double value) {
  voices.announce(
      score::ParameterChange{composition.parameters.rows[index].name, parameters.set(index, value, time())});
  arrangement.follow(scope);
  tell_of_settings({frames(usual_fade), true});
}

void Stage::follow_parameters() {
  if (!parameters.advance(city, settings.arc_weeks, time()) || arrangement.followers.empty()) return;
  arrangement.follow(scope);
  tell_of_settings({frames(std::max(usual_fade, time(parameter_step))), true});
}

Arrangement Stage::arrangement_in(const Section& section) const {
  Arrangement keys = own;
  keys.take(section.overlay, scope);
  keys.follow(scope);
  return keys;
}

// It is copied over, since the parts refer to its keys where they lie.
void Stage::take_section(const Section& section) {
  const Arrangement keys = arrangement_in(section);
  arrangement = keys;
  tell_of_settings({agenda.now() == BeatTicks{} ? Frames{} : frames(section.fade)});
}

void Stage::tell_of_settings(score::MixMove move) {
  for (const auto& listener : on_settings) listener(move);
  agenda.replan();
}

}  // namespace crosstown::composer
