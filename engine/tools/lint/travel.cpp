#include <algorithm>
#include <set>

#include "lint/written.hpp"

namespace crosstown::lint {

namespace {

struct Travel {
  std::string key;
  std::string cure;
};

bool leaves_home(const std::vector<theory::Relation>& keys) {
  return std::ranges::count(keys, theory::Relation::home) < std::ssize(keys);
}

std::vector<Travel> travels_of(const composer::Settings& music) {
  std::vector<Travel> travels;
  if (music.freedom > Share{}) travels.push_back({"music.freedom", "set music.freedom to 0 there"});
  if (leaves_home(music.modulate)) travels.push_back({"music.modulate", "set music.modulate to home there"});
  if (music.modulate.empty() && music.long_form.wave && leaves_home(music.long_form.visits) &&
      music.is_led_by(composer::progression_source))
    travels.push_back(
        {"music.long_form.visits", "set music.long_form.visits to home, or music.modulate in that section"});
  return travels;
}

const composer::LayerSettings* recorded_layer_of(const composer::Settings& music) {
  const auto found = std::ranges::find_if(music.layers, [](const composer::LayerSettings& layer) {
    const auto* const clips = layer.own.as<composer::ClipSettings>();
    return layer.traits().is_enabled &&
           (clips != nullptr ? !clips->clip.empty() : layer.row->generator == "track");
  });
  return found != music.layers.end() ? &*found : nullptr;
}

}  // namespace

std::vector<Finding> travel_findings(const scenario::Scenario& scenario) {
  const std::vector<composer::Arrangement> arrangements = arrangements_of(scenario);
  const bool has_chords = std::ranges::any_of(arrangements, [](const composer::Arrangement& one) {
    return one.music.is_led_by(composer::progression_source);
  });
  std::vector<Finding> findings;
  std::set<std::string> told;
  for (std::size_t index = 0; index < arrangements.size(); ++index) {
    const composer::Settings& music = arrangements[index].music;
    const composer::LayerSettings* const recorded =
        music.is_led_by(composer::progression_source) ? recorded_layer_of(music) : nullptr;
    const std::string where =
        scenario.sections.empty() ? "" : fmt::format("in the section {}, ", scenario.sections[index].name);
    for (const Travel& travel : travels_of(music)) {
      if ((has_chords && recorded == nullptr) || !told.insert(travel.key).second) continue;
      if (!has_chords)
        findings.push_back({travel.key + " does nothing without a progression",
                            {"write a music.progression", "take it out"}});
      else
        findings.push_back(
            {fmt::format("{}{} changes the chords, and the recorded layer {} cannot follow them", where,
                         travel.key, recorded->row->name),
             {travel.cure}});
    }
  }
  return findings;
}

}  // namespace crosstown::lint
