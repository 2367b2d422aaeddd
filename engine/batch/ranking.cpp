#include "batch/ranking.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace crosstown::batch {

namespace {

/// Lower is better. Empty if the run lacks every measure.
std::optional<double> standing_of(const Record& run, const Profile& profile, const Ranking& ranking) {
  std::optional<double> sum;
  for (const analysis::Measure measure : ranking.measures) {
    const Spread& spread = profile.spreads[measure];
    if (const auto value = run.measures[measure])
      sum = sum.value_or(0) + (spread.deviation > 0 ? (*value - spread.mean) / spread.deviation : 0);
  }
  return sum && ranking.is_highest_first ? -*sum : sum;
}

}  // namespace

Ranking parse_ranking(std::string_view text) {
  using analysis::Measure;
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
  for (const analysis::Measure measure : ranking.measures) text += fmt::format("  {}", name_of(measure));
  for (const auto& [standing, run] : order) {
    text += fmt::format("\n{:>8}", run->seed);
    for (const analysis::Measure measure : ranking.measures) {
      const auto value = run->measures[measure];
      text += fmt::format("  {:>{}}", value ? fmt::to_string(*value) : "", name_of(measure).size());
    }
  }
  return text + "\n";
}

}  // namespace crosstown::batch
