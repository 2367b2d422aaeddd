#include "play/control_surface.hpp"
#include "play/terminal.hpp"

#include <algorithm>

namespace crosstown::tools {

namespace {

bool ever_plays(const scenario::Scenario& scenario, const std::string& layer) {
  const auto is_on = [&](const composer::Arrangement& arrangement) {
    return arrangement.music.layers.named(layer).traits().is_enabled;
  };
  return is_on(scenario) || std::ranges::any_of(scenario.sections, [&](const composer::Section& section) {
           return is_on(scenario.arrangement_in(section));
         });
}

std::string mix_key(const std::string& layer, std::string_view key) {
  return fmt::format("mix.{}.{}", layer, key);
}

}  // namespace

void ControlSurface::take(const scenario::Scenario& scenario) {
  rows_.clear();
  for (const score::StripSettings& strip : scenario.mix.strips) {
    if (ever_plays(scenario, strip.name)) add_strip(strip.name, strip.mute, strip.solo);
  }
  for (const score::StripSettings& bus : scenario.mix.buses) add_strip(bus.name, bus.mute, bus.solo);
  for (const composer::Parameter& parameter : scenario.parameters.rows) {
    const bool is_own = parameter.source == nullptr || parameter.start;
    if (!is_own && !scenario.has_city) continue;
    Control row{.kind = Control::Kind::parameter, .name = parameter.name, .range = parameter.range};
    if (is_own) row.value = parameter.opening();
    if (heard_.contains(row.name)) row.value = heard_[row.name];
    rows_.push_back(row);
  }
  for (const composer::Signal& signal : scenario.signals)
    rows_.push_back({Control::Kind::signal, signal.name});
  for (const composer::Section& section : scenario.sections)
    rows_.push_back({Control::Kind::section, section.name});
  for (const composer::Transition& transition : scenario.transitions) add_transition(scenario, transition);
  choose(0);
}

void ControlSurface::take(const remote::Report& game) {
  rows_.clear();
  for (const std::string& strip : game.strips) add_strip(strip, false, false);
  for (const remote::Report::Parameter& parameter : game.parameters)
    rows_.push_back({.kind = Control::Kind::parameter,
                     .name = parameter.name,
                     .range = {parameter.low, parameter.high},
                     .value = parameter.value});
  for (const std::string& signal : game.signals) rows_.push_back({Control::Kind::signal, signal});
  for (const std::string& section : game.sections) rows_.push_back({Control::Kind::section, section});
  choose(0);
}

// It is tried between the first two sections that it is taken for.
void ControlSurface::add_transition(const scenario::Scenario& scenario,
                                    const composer::Transition& transition) {
  for (const composer::Section& from : scenario.sections) {
    for (const composer::Section& to : scenario.sections) {
      if (&scenario.transitions.between(from.name, to.name) != &transition) continue;
      rows_.push_back({.kind = Control::Kind::transition,
                       .name = from.name + " > " + to.name,
                       .trial = {from.name, to.name}});
      return;
    }
  }
}

void ControlSurface::add_strip(const std::string& name, bool is_muted, bool is_soloed) {
  const auto in_force = [&](std::string_view key, bool as_written) {
    const auto keyed = keyed_.find(mix_key(name, key));
    if (keyed == keyed_.end()) return as_written;
    post(keyed->first, keyed->second);
    return keyed->second;
  };
  rows_.push_back({Control::Kind::strip, name, in_force("mute", is_muted), in_force("solo", is_soloed)});
}

void ControlSurface::follow(const Whereabouts& now) {
  for (Control& row : rows_) {
    const auto told = now.parameters.find(row.name);
    if (row.kind != Control::Kind::parameter || told == now.parameters.end()) continue;
    if (!heard_.contains(row.name) || heard_[row.name] != told->second)
      row.value = heard_[row.name] = told->second;
  }
}

void ControlSurface::press(char key) {
  switch (key) {
    case 'm': return toggle("mute", &Control::is_muted);
    case 's': return toggle("solo", &Control::is_soloed);
    case 't': return try_transition();
    case keys::up: return choose(-1);
    case keys::down: return choose(1);
    case keys::left: return move_parameter(-1);
    case keys::right: return move_parameter(1);
    case keys::enter: return send();
    default: return;
  }
}

void ControlSurface::choose(int step) {
  if (!rows_.empty()) chosen_ = (chosen_ + rows_.size() + step) % rows_.size();
}

Control* ControlSurface::chosen_if(Control::Kind kind) {
  return !rows_.empty() && rows_[chosen_].kind == kind ? &rows_[chosen_] : nullptr;
}

void ControlSurface::post(const std::string& key, bool value) {
  post_(events::Setting{key, {.kind = Node::Kind::value, .text = value ? "true" : "false"}});
}

void ControlSurface::toggle(std::string_view key, bool Control::*flag) {
  Control* const layer = chosen_if(Control::Kind::strip);
  if (layer == nullptr) return;
  post(mix_key(layer->name, key), !(layer->*flag));
  keyed_[mix_key(layer->name, key)] = layer->*flag = !(layer->*flag);
}

void ControlSurface::move_parameter(int tenths) {
  Control* const parameter = chosen_if(Control::Kind::parameter);
  if (parameter == nullptr) return;
  const Interval range = parameter->range;
  const double step = (range.high - range.low) / 10;
  if (step <= 0) return;
  const auto steps = nearest_whole((parameter->value.value_or(range.low) - range.low) / step) + tenths;
  parameter->value =
      range.low + (range.high - range.low) * static_cast<double>(std::clamp<std::int64_t>(steps, 0, 10)) / 10;
  post_(events::Parameter{parameter->name, *parameter->value});
}

void ControlSurface::send() {
  if (const Control* signal = chosen_if(Control::Kind::signal)) post_(events::Signal{signal->name});
  if (const Control* section = chosen_if(Control::Kind::section)) post_(events::SectionCall{section->name});
  if (chosen_if(Control::Kind::transition) != nullptr) try_transition();
}

void ControlSurface::try_transition() {
  if (const Control* transition = chosen_if(Control::Kind::transition)) post_(transition->trial);
  if (const Control* section = chosen_if(Control::Kind::section))
    post_(events::TransitionTrial{"", section->name});
}

}  // namespace crosstown::tools
