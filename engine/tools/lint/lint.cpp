#include "lint/lint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "city/music/city_music.hpp"
#include "files/inputs.hpp"
#include "instruments/sound_files.hpp"
#include "lint/cures.hpp"
#include "lint/drawing.hpp"
#include "lint/mix.hpp"
#include "lint/recorded.hpp"
#include "lint/rehearsal.hpp"
#include "lint/written.hpp"

namespace crosstown::lint {

namespace {

/// A few timeouts in a row may be chance.
constexpr int fewest_telling_searches = 8;

std::string table_row(const std::string& when, const Era& era, const Tally& tally) {
  std::set<Stop> stalled;
  for (const Stall& stall : era.stalls) stalled.insert(stall.stops.begin(), stall.stops.end());
  return fmt::format("{:<13} {:<16}{:>8}{:>9}{:>15}{:>20}\n", when, count_text(era),
                     std::ranges::count(era.is_reached, true), stalled.size(),
                     chance_text(era.timeout_chance),
                     fmt::format("{} of {}", tally.timeouts, tally.searches));
}

std::string table_of(const Examination& examined, const Rehearsal& rehearsal) {
  std::string text = fmt::format("{:<13} {:<16}{:>8}{:>9}{:>15}{:>20}\n", "when", "common tones", "reached",
                                 "stalled", "worst timeout", "timeouts in trials");
  for (std::size_t index = 0; index < examined.eras.size(); ++index) {
    const Era& era = examined.eras[index];
    text += table_row(weeks_text(era, era), era, examined.tallies[index]);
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
  for (const Voicing& voicing : examined.roughest)
    text += fmt::format("  {:.2f}  {}: {}\n", voicing.roughness, printable(voicing.scale),
                        notes_text(voicing.window));
  return text;
}

/// One for each kind of stall, told for the first era that has it.
std::vector<Finding> stall_findings(const Examination& examined) {
  std::vector<Finding> findings;
  std::set<std::pair<Fault, Bucket>> told;
  TriedCures tried;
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
           cures_for(examined, stall, tried)});
    }
  }
  return findings;
}

std::vector<Finding> findings_with(const ScriptQualities& set, const Examination& examined) {
  std::vector<Finding> findings = stall_findings(examined);
  // The network does not hold the chord that was playing when the script set it.
  if (findings.empty() && set.searches.is_stalling() && set.searches.searches >= fewest_telling_searches) {
    findings.push_back(
        {fmt::format("{} of the games' {} searches timed out", set.searches.timeouts, set.searches.searches),
         {"add a quality that shares more tones with the chords before it, or ask for fewer"}});
  }
  for (Finding& finding : findings) {
    finding.fault = fmt::format("with the script's qualities ({}), {}",
                                qualities_text(set.settings.qualities), finding.fault);
    finding.cures.front().insert(0, "in the script, ");
  }
  return findings;
}

void check_script_qualities(const QualityWatch& watch, int latest_week, int groups, LintResult& result) {
  for (const ScriptQualities& set : watch.sets()) {
    // Games stop part of the way into their latest week.
    const Weeks weeks{set.first_week,
                      set.last_week + 1 < latest_week ? std::optional(set.last_week) : std::nullopt};
    result.information += fmt::format("The script sets {}: ", qualities_text(set.settings.qualities));
    try {
      const Examination examined(set.settings, groups, weeks);
      std::ranges::copy(findings_with(set, examined), std::back_inserter(result.findings));
      result.information += fmt::format("{}, checked for {}.\n", size_text(examined.network),
                                        weeks_text(examined.eras.front(), examined.eras.back()));
    } catch (const Error& fault) {
      result.information += fmt::format("not checked, since {}.\n", fault.what());
    }
  }
  if (watch.has_missed_some())
    result.information +=
        fmt::format("Only its first {} sets of qualities were checked.\n", QualityWatch::most_sets);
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
    findings.push_back(
        {fmt::format("with the script, {} of {} searches timed out", rehearsal.searches.timeouts,
                     rehearsal.searches.searches),
         {"lint the settings that the script makes, with --set music.common_tones=… and the like"}});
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
  const scenario::Scenario scenario =
      scenario::load(tools::inputs(), request.scenario, request.assignments, warn);
  for (const auto& sound : scenario.sounds.own()) load_zones(*sound, warn);
  const std::vector<composer::Arrangement> arrangements = arrangements_of(scenario);
  const auto searching = std::ranges::find_if(arrangements, [](const composer::Arrangement& one) {
    return one.music.is_led_by(composer::network_source);
  });
  const bool has_network = searching != arrangements.end();
  const std::string no_network = city::metro_source.is_written(scenario.music)
                                     ? "the metro style has its notes written out, so there is no network to"
                                     : "the chords are written out, so there is no network to";
  if (wants_picture && !has_network) fail("{} draw", no_network);
  std::optional<Examination> examined;
  if (has_network) examined.emplace(searching->music, city::game_of(scenario).map.groups);
  QualityWatch qualities(arrangements);
  const Rehearsal rehearsal = scenario.script ? rehearse(request, qualities) : Rehearsal{};

  LintResult result{printable(scenario.name) + ": "};
  result.information += examined ? network_text(*examined, rehearsal) : no_network + " check\n";
  if (scenario.script) {
    result.information +=
        fmt::format("The script played {} games, up to week {}.\n", rehearsal.games, rehearsal.latest_week);
  }
  if (examined) result.findings = stall_findings(*examined);
  for (const auto find :
       {form_findings, phrase_findings, travel_findings, transition_findings, clip_findings, mix_findings})
    std::ranges::copy(find(scenario), std::back_inserter(result.findings));
  check_script_qualities(qualities, rehearsal.latest_week, city::game_of(scenario).map.groups, result);
  add_script_findings(rehearsal, result.findings);
  if (wants_picture) result.picture = picture_of(*examined, scenario.name);
  return result;
}

}  // namespace crosstown::lint
