#include "lint/written.hpp"

#include <algorithm>
#include <set>

#include "composer/chart.hpp"
#include "instruments/sound_files.hpp"

namespace crosstown::lint {

namespace {

using composer::Section;

bool is_in_script(const scenario::Scenario& scenario, const std::string& name) {
  const auto has = [&](char quote) {
    return scenario.script->text.find(quote + name + quote) != std::string::npos;
  };
  return scenario.script && (has('"') || has('\''));
}

/// The city's counts have no top, whatever range they are followed over.
const composer::Condition::Term* impossible_term(const composer::Condition& condition,
                                                 const scenario::Scenario& scenario) {
  const auto found = std::ranges::find_if(condition.terms, [&](const composer::Condition::Term& term) {
    const composer::Parameter& row = scenario.parameters.rows[term.parameter];
    const bool has_top = row.source == nullptr || row.start ||
                         find_name(row.name, name_array("day", "hour", "night", "timer", "progress"));
    return term.range.high < row.range.low || (has_top && term.range.low > row.range.high);
  });
  return found != condition.terms.end() ? &*found : nullptr;
}

bool has_own_way_in(const Section& section, const scenario::Scenario& scenario) {
  const auto calls = [&](const composer::Signal& signal) {
    return signal.section && same_name(signal.section->name, section.name);
  };
  const auto passes = [&](const composer::Transition& one) {
    return one.via && same_name(one.via->name, section.name);
  };
  return &section == &scenario.sections.front() || std::ranges::any_of(scenario.transitions, passes) ||
         section.external || !section.when.is_empty() || is_in_script(scenario, section.name) ||
         std::ranges::any_of(scenario.signals, calls);
}

std::vector<bool> reached_sections(const scenario::Scenario& scenario) {
  std::vector<bool> is_reached(scenario.sections.size());
  std::vector<std::size_t> waiting;
  for (std::size_t index = 0; index < is_reached.size(); ++index) {
    if (has_own_way_in(scenario.sections[index], scenario)) waiting.push_back(index);
  }
  while (!waiting.empty()) {
    const std::size_t index = waiting.back();
    waiting.pop_back();
    if (is_reached[index]) continue;
    is_reached[index] = true;
    for (const auto& choice : scenario.sections[index].next.weights) {
      if (const auto next = scenario.sections.find(choice.first.name)) waiting.push_back(*next);
    }
  }
  return is_reached;
}

class PhraseCheck {
 public:
  explicit PhraseCheck(const scenario::Scenario& scenario) : scenario_(scenario) {}

  void check(const composer::Settings& music, const composer::LayerSettings& layer,
             const composer::NamedPhrase& phrase) {
    const composer::LayerTraits traits = layer.traits();
    const instruments::Sound sound =
        scenario_.sounds.in_place_of(traits.sound != nullptr ? traits.sound : composer::Touch{}.sound);
    if (!phrase.articulations.empty() && sound->playing.articulations.empty() &&
        told_.emplace(layer.row->name, "@").second)
      findings.push_back(
          {phrase.written.place.before(
               fmt::format("the phrase {} asks {} for @{}, but {} has no articulations", phrase.name,
                           layer.row->name, *phrase.articulations.begin(), sound->name)),
           {"name its key switches under the sound's articulations", "take the mark out of the phrase"}});
    if (!sound->is_pitched) return;
    if (!reaches_.contains(sound)) reaches_[sound] = instruments::reach_of(*sound);
    const theory::PitchRange range = traits.range.value_or(reaches_[sound]);
    const theory::Key key = composer::key_of(music, theory::PitchClass(6));
    for (const theory::PhraseNote& note : phrase.in(key).notes) {
      const theory::Pitch pitch = note.pitch + traits.transpose;
      if (range.contains(pitch) || !told_.emplace(layer.row->name, phrase.name).second) continue;
      const theory::Spelling names(key);
      findings.push_back(
          {phrase.written.place.before(
               fmt::format("the phrase {} takes {} to {}, outside the range of {} to {} that {} has",
                           phrase.name, layer.row->name, names.name_of(pitch), names.name_of(range.low),
                           names.name_of(range.high), traits.range ? "the layer" : sound->name)),
           {"move that note by an octave", fmt::format("give {} a transpose of {}", layer.row->name,
                                                       traits.transpose + range.fold(pitch) - pitch)}});
    }
  }

  std::vector<Finding> findings;

 private:
  const scenario::Scenario& scenario_;
  std::map<instruments::Sound, theory::PitchRange> reaches_;
  std::set<std::pair<std::string, std::string>> told_;
};

}  // namespace

std::vector<composer::Arrangement> arrangements_of(const scenario::Scenario& scenario) {
  std::vector<composer::Arrangement> all;
  for (const Section& section : scenario.sections) all.push_back(scenario.arrangement_in(section));
  if (all.empty()) all.push_back(static_cast<const composer::Arrangement&>(scenario));
  return all;
}

std::vector<Finding> form_findings(const scenario::Scenario& scenario) {
  std::vector<Finding> findings;
  const std::vector<bool> is_reached = reached_sections(scenario);
  for (std::size_t index = 0; index < is_reached.size(); ++index) {
    const Section& section = scenario.sections[index];
    if (!is_reached[index]) {
      findings.push_back({section.place.before(fmt::format("nothing leads to the section {}", section.name)),
                          {"name it in the next of a section that plays", "give it a when",
                           "if only the game calls for it, give it external: true"}});
    }
    if (const auto* term = impossible_term(section.when, scenario)) {
      findings.push_back(
          {section.place.before(fmt::format(
               "the condition of the section {} can never hold, since {} runs over {}", section.name,
               term->name, text_of(scenario.parameters.rows[term->parameter].range))),
           {"bring the condition within that range", "widen the parameter's range"}});
    }
    if (const auto* term = impossible_term(section.until, scenario)) {
      findings.push_back(
          {section.place.before(fmt::format(
               "the section {} is never left, since {} runs over {} and cannot meet its until", section.name,
               term->name, text_of(scenario.parameters.rows[term->parameter].range))),
           {"bring the condition within that range"}});
    }
  }
  return findings;
}

std::vector<Finding> phrase_findings(const scenario::Scenario& scenario) {
  PhraseCheck phrases(scenario);
  for (const composer::Arrangement& arrangement : arrangements_of(scenario)) {
    const composer::Settings& music = arrangement.music;
    for (const composer::LayerSettings& layer : music.layers) {
      for (const NameInUse& name : layer.traits().phrases) {
        if (layer.traits().is_enabled) phrases.check(music, layer, *name.in(music.phrases));
      }
    }
    for (const composer::Signal& signal : scenario.signals) {
      for (const NameInUse& name : signal.phrase)
        phrases.check(music, music.layers.named(signal.layer->name), *name.in(music.phrases));
    }
  }
  return phrases.findings;
}

}  // namespace crosstown::lint
