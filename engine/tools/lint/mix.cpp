#include "lint/mix.hpp"

#include <map>
#include <set>

#include "lint/written.hpp"

namespace crosstown::lint {

namespace {

/// Over all the sections, and with every snapshot.
struct MixSurvey {
  explicit MixSurvey(const scenario::Scenario& scenario) {
    const composer::ParameterValues values(scenario.parameters);
    for (const composer::Arrangement& arrangement : arrangements_of(scenario)) {
      score::MixSettings mix = arrangement.mix_in_force(scenario.scope(values, true), values);
      for (const composer::LayerSettings& layer : arrangement.music.layers) {
        if (layer.traits().is_enabled) sounding.insert(layer.row->name);
      }
      mix.for_each_strip([&](const score::StripLevels& strip) { take(strip, mix); });
    }
  }

  void take(const score::StripLevels& strip, const score::MixSettings& mix) {
    sounding.insert(strip.bus);
    for (const score::SendSettings& send : strip.sends) sounding.insert(mix.find(send.bus.name)->name);
    for (const score::InsertSettings& insert : strip.inserts()) {
      if (insert.has_sidechain() && mix.find(insert.by.name)->layer)
        listened_to.emplace(insert.by.name, insert.by.place);
    }
  }

  /// The layers that play, and the buses that are fed.
  std::set<std::string> sounding;
  std::map<std::string, Place> listened_to;
};

}  // namespace

// A script may send anything anywhere, and wake any layer.
std::vector<Finding> mix_findings(const scenario::Scenario& scenario) {
  const MixSurvey survey(scenario);
  const auto is_idle = [&](const std::string& name) {
    return !survey.sounding.contains(name) &&
           !(scenario.script && scenario.script->text.find(name) != std::string::npos);
  };
  std::vector<Finding> findings;
  for (const score::StripSettings& bus : scenario.mix.buses) {
    if (is_idle(bus.name))
      findings.push_back(
          {bus.place.before(fmt::format("nothing goes to the bus {}", bus.name)),
           {"list its layers", fmt::format("give a layer a send, as in sends: {{{}: 30%}}", bus.name)}});
  }
  for (const auto& [layer, place] : survey.listened_to) {
    if (is_idle(layer))
      findings.push_back({place.before(fmt::format("the layer {} never plays, so it ducks nothing", layer)),
                          {"name a layer that plays", "take the duck away"}});
  }
  return findings;
}

}  // namespace crosstown::lint
