#include "batch/statistics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace crosstown::batch {

namespace {

Spread spread_of(std::span<const Record* const> runs, Measure measure) {
  Spread spread;
  double squares = 0;
  for (const Record* run : runs) {
    const std::optional<double> value = run->measures[measure];
    if (!value) continue;
    const double before = *value - spread.mean;
    spread.mean += before / ++spread.runs;
    squares += before * (*value - spread.mean);
  }
  if (spread.runs > 1) spread.deviation = std::sqrt(squares / (spread.runs - 1));
  return spread;
}

/// Infinite for a measure that differs and does not vary with the seed at all.
double spreads_apart(const Spread& a, const Spread& b) {
  const double gap = std::abs(a.mean - b.mean);
  return gap == 0 ? 0 : gap / std::sqrt((a.deviation * a.deviation + b.deviation * b.deviation) / 2);
}

std::vector<Measure> measures_to_compare(const Profile& a, const Profile& b) {
  std::vector<Measure> measures;
  for (const Measure measure :
       {Measure::horns_per_minute, Measure::chord_changes, Measure::roughness, Measure::note_density,
        Measure::syncopation, Measure::pitch_register, Measure::peak_voices, Measure::loudness}) {
    if (a.spreads[measure].runs > 0 && b.spreads[measure].runs > 0) measures.push_back(measure);
  }
  for (const Measure measure : later_measures) {
    const Spread& in_a = a.spreads[measure];
    const Spread& in_b = b.spreads[measure];
    // Two pieces are no nearer for both being in 4/4, or for both having no sections.
    const bool is_constant = in_a.mean == in_b.mean && in_a.deviation == 0 && in_b.deviation == 0;
    // Kept runs may lack a measure, and a single run has no spread.
    if (in_a.runs > 1 && in_b.runs > 1 && !is_constant) measures.push_back(measure);
  }
  return measures;
}

Pair pair_of(const Profile& a, const Profile& b) {
  // No one measure may drown the rest.
  constexpr double most_apart = 10;
  Pair pair{&a, &b};
  double widest = 0;
  double squares = 0;
  const std::vector<Measure> measures = measures_to_compare(a, b);
  for (const Measure measure : measures) {
    const double apart = spreads_apart(a.spreads[measure], b.spreads[measure]);
    if (apart > widest) std::tie(widest, pair.widest) = std::pair{apart, measure};
    squares += std::min(apart * apart, most_apart * most_apart);
  }
  pair.distance = std::sqrt(squares / std::max(static_cast<int>(measures.size()), 1));
  return pair;
}

/// Lower is better. Empty if the run lacks every measure.
std::optional<double> standing_of(const Record& run, const Profile& profile, const Ranking& ranking) {
  std::optional<double> sum;
  for (const Measure measure : ranking.measures) {
    const Spread& spread = profile.spreads[measure];
    if (const auto value = run.measures[measure])
      sum = sum.value_or(0) + (spread.deviation > 0 ? (*value - spread.mean) / spread.deviation : 0);
  }
  return sum && ranking.is_highest_first ? -*sum : sum;
}

}  // namespace

std::vector<Profile> profiles_of(std::span<const Record> records) {
  std::vector<Profile> profiles;
  for (const Record& record : records) {
    if (!record.error.empty()) continue;
    if (profiles.empty() || profiles.back().entrant != record.entrant) profiles.push_back({record.entrant});
    profiles.back().runs.push_back(&record);
  }
  for (Profile& profile : profiles) {
    for (const Measure measure : all_measures) profile.spreads[measure] = spread_of(profile.runs, measure);
  }
  return profiles;
}

std::vector<Pair> pairs_of(std::span<const Profile> profiles) {
  std::vector<Pair> pairs;
  for (std::size_t a = 0; a < profiles.size(); ++a) {
    for (std::size_t b = a + 1; b < profiles.size(); ++b) {
      if (profiles[a].runs.size() > 1 && profiles[b].runs.size() > 1)
        pairs.push_back(pair_of(profiles[a], profiles[b]));
    }
  }
  std::ranges::stable_sort(pairs, {}, &Pair::distance);
  return pairs;
}

Ranking parse_ranking(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon != std::string_view::npos) {
    const auto measure =
        static_cast<Measure>(require_name("column", text.substr(colon + 1), enum_names<Measure>));
    const bool is_high = require_name("order", text.substr(0, colon), name_array("low", "high")) == 1;
    return {fmt::format("{} {}", is_high ? "highest" : "lowest", name_of(measure)), {measure}, is_high};
  }
  constexpr auto moods = name_array("calmest", "busiest");
  const auto mood = find_name(text, moods);
  if (!mood) fail("expected calmest, busiest, low:COLUMN or high:COLUMN, not {}", in_quotes(text));
  return {std::string(moods[*mood]),
          {Measure::horns_per_minute, Measure::roughness, Measure::note_density, Measure::syncopation,
           Measure::peak_voices},
          mood == 1};
}

std::string ranked_table(const Profile& profile, const Ranking& ranking, int most) {
  std::vector<std::pair<double, const Record*>> order;
  for (const Record* run : profile.runs) {
    if (const auto standing = standing_of(*run, profile, ranking)) order.emplace_back(*standing, run);
  }
  std::ranges::stable_sort(order, {}, &std::pair<double, const Record*>::first);
  order.resize(std::min<std::size_t>(order.size(), most));

  std::string text =
      fmt::format("{}, {} first:\n{:>8}", printable(profile.entrant->stem), ranking.name, "seed");
  for (const Measure measure : ranking.measures) text += fmt::format("  {}", name_of(measure));
  for (const auto& [standing, run] : order) {
    text += fmt::format("\n{:>8}", run->seed);
    for (const Measure measure : ranking.measures) {
      const auto value = run->measures[measure];
      text += fmt::format("  {:>{}}", value ? fmt::to_string(*value) : "", name_of(measure).size());
    }
  }
  return text + "\n";
}

}  // namespace crosstown::batch
