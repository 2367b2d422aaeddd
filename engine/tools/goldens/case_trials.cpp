#include "goldens/case_trials.hpp"

#include <fmt/format.h>

#include "goldens/golden_folder.hpp"
#include "playtest/trial.hpp"

namespace crosstown::tools {

namespace {

std::string key_of_scenario(const std::string& name) {
  return scenario::is_a_bare_name(name) ? name : std::filesystem::proximate(name).generic_string();
}

playtest::Coverage coverage_of(const GoldenCase& golden) {
  Session session(request_for(golden));
  runtime::Runtime runtime(session.scenario(), session, {});
  playtest::CoverageWatch watch(session.scenario());
  runtime.add_sink(watch);
  while (runtime.compose_block(SampleRate().frames(one_second))) continue;
  playtest::Coverage coverage(session.scenario());
  for (const auto& entry : watch.heard()) coverage.heard.insert(entry.first);
  return coverage;
}

}  // namespace

std::map<std::string, playtest::Coverage> coverage_of(const GoldenRequest& request,
                                                      const std::optional<std::string>& only) {
  std::map<std::string, playtest::Coverage> all;
  for (const GoldenFolder& folder : chosen_folders(request, inputs())) {
    if (!std::filesystem::exists(folder.case_file())) continue;
    const GoldenCase golden = load_case(folder.case_file());
    const std::string key = key_of_scenario(golden.scenario);
    if (!only || key == key_of_scenario(*only))
      all[key].add(at_place({folder.name()}, [&] { return coverage_of(golden); }));
  }
  return all;
}

// The End that a duration brings is no part of the game.
std::vector<std::string> findings_in(const GoldenCase& golden) {
  if (golden.limits.never.empty()) return {};
  Session session(request_for(golden));
  playtest::PlayThrough game = playtest::recording_of(session);
  if (session.length()) game = game.lasting(*session.length());
  playtest::Subject subject(request_for(golden), std::span(&game, 1));
  std::vector<std::string> lines;
  for (const scenario::FaultName& name : golden.limits.never) {
    for (const auto listening : {playtest::Listening::cues, playtest::Listening::audio}) {
      playtest::Trial trial(subject, game, listening);
      const playtest::Finding* const finding = trial.look_for(name);
      if (finding == nullptr) continue;
      lines.push_back(fmt::format("{}, bar {}: {}", finding->name.text(), finding->bar, finding->cause));
      break;
    }
  }
  return lines;
}

}  // namespace crosstown::tools
