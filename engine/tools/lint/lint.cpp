#include "lint/lint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "instruments/sound_files.hpp"
#include "lint/cures.hpp"
#include "lint/drawing.hpp"
#include "lint/rehearsal.hpp"
#include "lint/written.hpp"

namespace crosstown::lint {

namespace {

std::string table_row(const std::string& when, const Era& era, const Tally& tally) {
  std::set<Stop> stalled;
  for (const Stall& stall : era.stalls) stalled.insert(stall.stops.begin(), stall.stops.end());
  return fmt::format("{:<14}{:<16}{:>8}{:>9}{:>15}{:>20}\n", when, count_text(era),
                     std::ranges::count(era.is_reached, true), stalled.size(),
                     chance_text(era.timeout_chance),
                     fmt::format("{} of {}", tally.timeouts, tally.searches));
}

std::string table_of(const Examination& examined, const Rehearsal& rehearsal) {
  std::string text = fmt::format("{:<14}{:<16}{:>8}{:>9}{:>15}{:>20}\n", "when", "common tones", "reached",
                                 "stalled", "worst timeout", "timeouts in trials");
  for (std::size_t index = 0; index < examined.eras.size(); ++index) {
    const Era& era = examined.eras[index];
    text += table_row(weeks_text(era, era), era, examined.walks.tallies[index]);
  }
  for (const auto& [count, tally] : rehearsal.asked) {
    text += table_row(
        "the script",
        era_under(examined.network, {count, examined.settings.exact_tones}, examined.eras.back()), tally);
  }
  return text;
}

std::string network_text(const Examination& examined, const Rehearsal& rehearsal) {
  const Network& network = examined.network;
  std::string text =
      fmt::format("{}, shown in {}\n\n{}\n", size_text(network),
                  examined.settings.key.value_or(theory::WrittenKey{}).tonic.pitch_class().name(),
                  table_of(examined, rehearsal));
  const std::vector<Stop> unreached = examined.eras.back().unreached();
  text += fmt::format("Never reached: {}\n", unreached.empty() ? "none" : scales_text(network, unreached));
  text += fmt::format("Roughest voicings (music.tension is {}):\n", examined.settings.tension);
  for (const Voicing& voicing : examined.walks.roughest)
    text += fmt::format("  {:.2f}  {}: {}\n", voicing.roughness, printable(voicing.scale),
                        notes_text(voicing.window));
  return text;
}

/// One for each kind of stall, told for the first era that has it.
std::vector<Finding> stall_findings(const Examination& examined) {
  std::vector<Finding> findings;
  std::set<std::pair<Fault, Bucket>> told;
  for (auto era = examined.eras.begin(); era != examined.eras.end(); ++era) {
    for (const Stall& stall : era->stalls) {
      if (!told.emplace(stall.fault, stall.bucket).second) continue;
      const auto is_clear = [&](const Era& later) {
        return std::ranges::none_of(later.stalls, [&](const Stall& other) {
          return other.fault == stall.fault && other.bucket == stall.bucket;
        });
      };
      const Era& last = *std::prev(std::find_if(era, examined.eras.end(), is_clear));
      findings.push_back(
          {fmt::format("in {}, {}", weeks_text(*era, last), stall_text(examined.network, *era, stall)),
           cures_for(examined, stall)});
    }
  }
  return findings;
}

void add_script_findings(const Rehearsal& rehearsal, std::vector<Finding>& findings) {
  for (const auto& [count, tally] : rehearsal.asked) {
    if (!tally.is_stalling()) continue;
    findings.push_back(
        {fmt::format("the script asks for {} common tones, and {} of those {} searches timed out", count,
                     tally.timeouts, tally.searches),
         {"pass a lower common_tones to music:change, or add a quality with more scales"}});
  }
  if (findings.empty() && rehearsal.searches.is_stalling()) {
    findings.push_back({fmt::format("with the script, {} of {} searches timed out",
                                    rehearsal.searches.timeouts, rehearsal.searches.searches),
                        {"lint the qualities that the script sets, with --set music.qualities=…"}});
  }
  for (const ScriptFailure& failure : rehearsal.failures) {
    findings.push_back(
        {fmt::format("the script fails: {}", failure.message),
         {fmt::format("mend that line; render --no-audio {} plays the same game", failure.flags)}});
  }
}

std::string picture_of(const Examination& examined, const std::string& title) {
  const auto stalling =
      std::ranges::find_if(examined.eras, [](const Era& era) { return !era.stalls.empty(); });
  const Era& era = stalling == examined.eras.end() ? examined.eras.front() : *stalling;
  return draw_network(examined.network, era, title,
                      fmt::format("{}, in {}. Common tones: {}.", size_text(examined.network),
                                  weeks_text(era, era), count_text(era)));
}

}  // namespace

LintResult lint(const tools::SessionRequest& request, bool wants_picture, const Warn& warn) {
  const scenario::Scenario scenario = scenario::load(request.scenario, request.assignments, warn);
  for (const auto& sound : scenario.sounds.own()) load_zones(*sound, warn);
  const std::vector<composer::Arrangement> arrangements = arrangements_of(scenario);
  const auto searching =
      std::ranges::find(arrangements, composer::HarmonySource::network,
                        [](const composer::Arrangement& one) { return one.music.source(); });
  const bool has_network = searching != arrangements.end();
  const std::string no_network = scenario.music.is_metro()
                                     ? "the metro style has its notes written out, so there is no network to"
                                     : "the chords are written out, so there is no network to";
  if (wants_picture && !has_network) fail("{} draw", no_network);
  std::optional<Examination> examined;
  if (has_network) examined.emplace(searching->music, scenario.game.map.groups);
  const Rehearsal rehearsal = scenario.script ? rehearse(request) : Rehearsal{};

  LintResult result{printable(scenario.name) + ": "};
  result.information += examined ? network_text(*examined, rehearsal) : no_network + " check\n";
  if (scenario.script) {
    result.information +=
        fmt::format("The script played {} games, up to week {}.\n", rehearsal.games, rehearsal.latest_week);
  }
  if (examined) result.findings = stall_findings(*examined);
  for (const auto find : {form_findings, phrase_findings})
    std::ranges::copy(find(scenario), std::back_inserter(result.findings));
  add_script_findings(rehearsal, result.findings);
  if (wants_picture) result.picture = picture_of(*examined, scenario.name);
  return result;
}

}  // namespace crosstown::lint
