#include "playtest/coverage.hpp"

#include <fmt/format.h>

namespace crosstown::playtest {

namespace {

Item way_between(std::string_view from, std::string_view to) {
  return {Material::transition, fmt::format("{} to {}", from, to)};
}

Item way_of(const composer::Transition& row, const scenario::Scenario& scenario) {
  const auto either = [&](const std::vector<NameInUse>& uses) {
    const auto name = [&](const NameInUse& use) {
      return scenario.sections[*scenario.sections.find(use.name)].name;
    };
    return uses.empty() ? "any" : fmt::format("{}", fmt::join(mapped(uses, name), " or "));
  };
  return way_between(either(row.from), either(row.to));
}

void add_clips(const composer::Clips& clips, std::set<Item>& items) {
  for (const composer::WrittenClip& clip : clips) items.emplace(Material::clip, clip.file);
}

void add_material(const composer::Settings& music, std::set<Item>& items) {
  for (const composer::SharedPhrase& phrase : music.phrases.phrases)
    items.emplace(Material::phrase, phrase->name);
  for (const composer::LayerSettings& layer : music.layers) {
    if (const auto* keys = layer.own.as<composer::ClipSettings>()) add_clips(keys->clip, items);
  }
}

}  // namespace

Coverage::Coverage(const scenario::Scenario& scenario) {
  add_material(scenario.music, written);
  for (const composer::Section& section : scenario.sections) {
    written.emplace(Material::section, section.name);
    add_material(scenario.arrangement_in(section).music, written);
    for (const auto& choice : section.next.weights) {
      const auto next = scenario.sections.find(choice.first.name);
      if (next && scenario.sections[*next].name != section.name)
        written.insert(way_between(section.name, scenario.sections[*next].name));
    }
  }
  for (const composer::Transition& row : scenario.transitions) written.insert(way_of(row, scenario));
  for (const composer::Signal& signal : scenario.signals) {
    written.emplace(Material::signal, signal.name);
    add_clips(signal.clip, written);
  }
}

void Coverage::add(const Coverage& other) {
  written.insert(other.written.begin(), other.written.end());
  heard.insert(other.heard.begin(), other.heard.end());
}

std::vector<std::string> Coverage::names(Material kind, bool were_heard) const {
  std::vector<std::string> found;
  for (const Item& item : written) {
    if (item.first == kind && heard.contains(item) == were_heard) found.push_back(item.second);
  }
  return found;
}

std::vector<std::string> Coverage::lines() const {
  std::vector<std::string> all;
  for (const std::string_view word : enum_names<Material>) {
    const auto kind = parse_enum<Material>(word);
    const std::vector<std::string> never = mapped(names(kind, false), printable);
    const std::size_t count = names(kind, true).size();
    if (count + never.size() > 0)
      all.push_back(fmt::format("{}: {} of {}{}{}", word, count, count + never.size(),
                                never.empty() ? "" : "; never heard: ", fmt::join(never, ", ")));
  }
  return all;
}

void CoverageWatch::play(const score::Cue& cue) {
  if (has_left_scenario_) return;
  const auto hear = [&](Material kind, const std::string& name) {
    if (!name.empty()) heard_.try_emplace({kind, name}, cue.frame);
  };
  match(
      cue.what, [&](const score::Note& note) { hear(Material::phrase, note.phrase); },
      [&](const score::Clip& clip) { hear(Material::clip, clip.name); },
      [&](const score::SignalHeard& signal) { hear(Material::signal, signal.name); },
      [&](const score::SectionChange& change) {
        hear(Material::section, change.name);
        follow(change, cue.frame);
      },
      [&](const score::ScenarioChange& /*change*/) { has_left_scenario_ = true; });
}

void CoverageWatch::follow(const score::SectionChange& change, Frames at) {
  if (change.cause == score::SectionCause::transition) {
    via_ = change.name;
    return;
  }
  if (!via_.empty()) take_way(std::exchange(via_, {}), change.name, true, at);
  if (!section_.empty()) take_way(section_, change.name, false, at);
  section_ = change.name;
}

void CoverageWatch::take_way(const std::string& from, const std::string& to, bool leaves_a_via, Frames at) {
  heard_.try_emplace(way_between(from, to), at);
  const composer::Transition& row = scenario_.transitions.between(from, to, leaves_a_via);
  if (std::ranges::any_of(scenario_.transitions,
                          [&](const composer::Transition& one) { return &one == &row; }))
    heard_.try_emplace(way_of(row, scenario_), at);
}

}  // namespace crosstown::playtest
