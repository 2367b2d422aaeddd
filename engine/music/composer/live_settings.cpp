#include "composer/live_settings.hpp"

#include <algorithm>

namespace crosstown::composer {

LiveSettings::LiveSettings(const Composition& composition, std::string_view section, Clock& clock,
                           const Several<Part>& parts, const ExtensionStates& states)
    : composition_(composition),
      clock_(clock),
      parts_(parts),
      states_(states),
      own_(static_cast<const Arrangement&>(composition)),
      now_(composition.sections.empty()
               ? own_
               : composition.arrangement_in(
                     composition.sections[composition.sections.find(section).value_or(0)])) {}

void LiveSettings::open_with(const std::map<std::string, double>& values) {
  for (const auto& [name, value] : values) {
    if (const auto index = find_name(name, names_in(composition_.parameters.rows)))
      parameters_.set(*index, value, clock_.time());
  }
  parameters_.advance(states_, now_.music, clock_.time());
  parameters_.arrive();
  now_.follow(scope_);
}

void LiveSettings::check(const Node& keys) const {
  Arrangement trial = now_;
  trial.take(keys, scope_);
  trial.follow(scope_);
  Mistakes mistakes;
  trial.check(keys, {own_.music.meter}, mistakes);
  trial.check_mix(scope_, mistakes);
  trial.check_clips("", mistakes);
  mistakes.throw_if_any();
}

void LiveSettings::set(const Node& keys, Micros fade) {
  own_.take(keys, scope_);
  now_.take(keys, scope_);
  tell_parts({clock_.frames(fade)});
}

void LiveSettings::set_parameter(std::size_t index, double value) {
  parameters_.set(index, value, clock_.time());
  now_.follow(scope_);
  tell_parts({clock_.frames(usual_fade), true});
}

void LiveSettings::follow_parameters() {
  if (!parameters_.advance(states_, now_.music, clock_.time()) || !now_.follows_parameters()) return;
  now_.follow(scope_);
  tell_parts({clock_.frames(std::max(usual_fade, clock_.time(parameter_step))), true});
}

Arrangement LiveSettings::arrangement_in(const Section& section) const {
  Arrangement keys = own_;
  keys.take(section.overlay, scope_);
  keys.follow(scope_);
  return keys;
}

// It is copied over, since the parts refer to its keys where they lie.
void LiveSettings::take_section(const Arrangement& keys, Micros fade) {
  now_ = keys;
  tell_parts({clock_.now() == BeatTicks{} ? Frames{} : clock_.frames(fade)});
}

void LiveSettings::take_layer(const LayerSettings& keys) {
  now_.music.layers.begin()[keys.row->index] = keys;
  tell_parts({clock_.frames(usual_fade)});
}

void LiveSettings::tell_parts(score::MixMove move) {
  parts_.tell(&Part::on_settings, move);
  clock_.replan();
}

}  // namespace crosstown::composer
