#include "composer/live_settings.hpp"

#include <algorithm>

namespace crosstown::composer {

namespace {

bool sets_same_keys(const Node& one, const Node& other) {
  if (one.key != other.key || one.kind != other.kind) return false;
  return one.kind != Node::Kind::section || std::ranges::equal(one.children, other.children, sets_same_keys);
}

void add_key_names(const Node& tree, const std::string& path, std::string& names) {
  if (tree.kind != Node::Kind::section) names += (names.empty() ? "" : ", ") + path;
  else
    for (const Node& child : tree.children)
      add_key_names(child, path.empty() ? child.key : path + "." + child.key, names);
}

}  // namespace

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
                     composition.sections[composition.sections.find(section).value_or(0)])),
      section_(composition.sections.empty()
                   ? ""
                   : composition.sections[composition.sections.find(section).value_or(0)].name) {}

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
  remember(keys);
  tell_parts({clock_.frames(fade)});
}

// Of the changes to the same keys, the last gives their values, and the first the order of anything that it
// adds.
void LiveSettings::remember(const Node& keys) {
  const auto is_alike = [&](const Change& change) { return sets_same_keys(change.keys, keys); };
  const auto first = std::ranges::find_if(changes_, is_alike);
  if (first != changes_.end())
    changes_.erase(std::remove_if(first + 1, changes_.end(), is_alike), changes_.end());
  changes_.push_back({keys});
}

void LiveSettings::keep(State& state) {
  state("parameters section changes", parameters_, section_, changes_);
  if (state.loads()) take_changes(state);
}

void LiveSettings::take_changes(State& state) {
  const bool is_patched = state.context<ScoreContext>().is_patched;
  std::erase_if(changes_, [&](const Change& change) {
    try {
      if (is_patched) check(change.keys);
      own_.take(change.keys, scope_);
      if (is_patched) now_.take(change.keys, scope_);
      return false;
    } catch (const Error&) {
      std::string names;
      add_key_names(change.keys, "", names);
      state.context().lost.insert("what had been set for " + names);
      return true;
    }
  });
  const Section* const section =
      composition_.sections.empty()
          ? nullptr
          : &composition_.sections[composition_.sections.find(section_).value_or(0)];
  section_ = section != nullptr ? section->name : "";
  const Arrangement keys = section != nullptr ? arrangement_in(*section) : own_;
  now_ = keys;
  for (const Change& change : changes_) {
    if (change.is_over_section && section != nullptr) now_.take(change.keys, scope_);
  }
  now_.follow(scope_);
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

Arrangement LiveSettings::arrangement_in(const Section& section, const ScoreScope& scope) const {
  Arrangement keys = own_;
  keys.take(section.overlay, scope);
  keys.follow(scope);
  return keys;
}

void LiveSettings::take_section(const Section& section, const Arrangement& keys, Micros fade) {
  now_ = keys;
  section_ = section.name;
  for (Change& change : changes_) change.is_over_section = false;
  tell_parts({clock_.now() == BeatTicks{} ? Frames{} : clock_.frames(fade)});
}

void LiveSettings::take_layer(const LayerSettings& keys) {
  put_layer(keys);
  tell_parts({clock_.frames(usual_fade)});
}

void LiveSettings::tell_parts(score::MixMove move) {
  parts_.tell(&Part::on_settings, move);
  clock_.replan();
}

}  // namespace crosstown::composer
