#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/numbers.hpp"
#include "explore/explore.hpp"
#include "report/verdict.hpp"

namespace crosstown::explore {

namespace {

std::string headline_of(const ShrunkFinding& finding) {
  return fmt::format("bar {} ({}): {}", finding.bar, clock_text(finding.start), finding.cause);
}

std::string story_of(const events::Event& event) {
  std::string story(event.what.kind().type);
  match(
      event.what,
      [&](const events::Parameter& what) {
        story = fmt::format("{} goes to {}", printable(what.name), what.value);
      },
      [&](const events::Signal& what) { story = "the signal " + printable(what.name); },
      [&](const events::SectionCall& what) { story = "a call for " + printable(what.name); });
  return fmt::format("{:8.3f} s  {}", in_seconds(event.time), story);
}

std::vector<std::string> details_of(const ShrunkFinding& finding) {
  constexpr std::size_t most_listed = 12;
  const std::vector<events::Event>& events = finding.game.events;
  std::vector<std::string> lines =
      mapped(std::span(events).first(std::min(events.size(), most_listed)), story_of);
  if (events.size() > most_listed)
    lines.push_back(fmt::format("and {} more events", events.size() - most_listed));
  lines.push_back(fmt::format("With seed {}{}. The case and its clip are in {}", finding.game.seed,
                              finding.game.has_city ? " and its city" : "", finding.folder.string()));
  return lines;
}

nlohmann::ordered_json json_of(const ShrunkFinding& finding) {
  nlohmann::ordered_json events = nlohmann::ordered_json::array();
  std::istringstream log(finding.game.text());
  for (std::string line; std::getline(log, line);) events.push_back(nlohmann::ordered_json::parse(line));
  events.erase(events.begin());
  return {{"name", finding.name.text()},
          {"kind", name_of(finding.name.kind)},
          {"bar", finding.bar},
          {"seconds", in_seconds(finding.start)},
          {"cause", finding.cause},
          {"seed", finding.game.seed},
          {"events", events},
          {"folder", finding.folder.generic_string()}};
}

}  // namespace

std::string text_of(const Exploration& exploration) {
  std::string text;
  for (const ShrunkFinding& finding : exploration.findings)
    text += fmt::format("{}, {}\n    {}\n", finding.name.text(), headline_of(finding),
                        fmt::join(details_of(finding), "\n    "));
  text += fmt::format("Played {} in {} ways: {} of music, and {} of it again with audio.\n",
                      printable(exploration.name), exploration.plays, clock_text(exploration.played),
                      clock_text(exploration.played_with_audio));
  for (const std::string& line : exploration.coverage.lines()) text += fmt::format("    {}\n", line);
  for (const auto& [folder, names] : exploration.cases)
    text += fmt::format("Wrote {}, which covers {}\n", folder.string(), names);
  if (!exploration.cases.empty()) text += "To record their goldens, run: crosstown accept\n";
  const std::size_t count = exploration.findings.size();
  return text + (count == 0 ? "No findings.\n"
                            : fmt::format("{} finding{}. Name any that you mean under explore.intended.\n",
                                          count, count == 1 ? "" : "s"));
}

std::string json_of(const Exploration& exploration) {
  nlohmann::ordered_json json{{"scenario", exploration.name},
                              {"play_throughs", exploration.plays},
                              {"seconds", in_seconds(exploration.played)},
                              {"seconds_with_audio", in_seconds(exploration.played_with_audio)}};
  json["findings"] =
      mapped(exploration.findings, [](const ShrunkFinding& finding) { return json_of(finding); });
  for (const std::string_view word : enum_names<playtest::Material>) {
    const auto kind = parse_enum<playtest::Material>(word);
    json["coverage"][std::string(word)] = {{"heard", exploration.coverage.names(kind, true)},
                                           {"never", exploration.coverage.names(kind, false)}};
  }
  json["cases"] = mapped(exploration.cases, [](const auto& one) { return one.first.generic_string(); });
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

// A kind with no finding is a test that has passed.
std::string junit_of(const Exploration& exploration) {
  std::vector<report::Verdict> verdicts;
  for (const std::string_view kind : enum_names<playtest::Fault>) {
    const std::size_t before = verdicts.size();
    for (const ShrunkFinding& finding : exploration.findings) {
      if (name_of(finding.name.kind) == kind)
        verdicts.push_back({finding.name.text(), report::Verdict::Kind::different, headline_of(finding),
                            details_of(finding)});
    }
    if (verdicts.size() == before) verdicts.push_back({std::string(kind)});
  }
  return report::junit_xml(verdicts, "explore");
}

}  // namespace crosstown::explore
