#include "batch/statistics.hpp"

#include <algorithm>
#include <cmath>

namespace crosstown::batch {

namespace {

using analysis::Measure;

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

Pair pair_of(const Profile& a, const Profile& b) {
  // No one measure may drown the rest.
  constexpr double most_apart = 10;
  Pair pair{&a, &b};
  double widest = 0;
  double squares = 0;
  int count = 0;
  for (const Measure measure :
       {Measure::horns_per_minute, Measure::chord_changes, Measure::roughness, Measure::note_density,
        Measure::syncopation, Measure::pitch_register, Measure::peak_voices, Measure::loudness}) {
    if (a.spreads[measure].runs == 0 || b.spreads[measure].runs == 0) continue;
    const double apart = spreads_apart(a.spreads[measure], b.spreads[measure]);
    if (apart > widest) std::tie(widest, pair.widest) = std::pair{apart, measure};
    squares += std::min(apart * apart, most_apart * most_apart);
    ++count;
  }
  pair.distance = std::sqrt(squares / std::max(count, 1));
  return pair;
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
    for (const Measure measure : analysis::all_measures)
      profile.spreads[measure] = spread_of(profile.runs, measure);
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

}  // namespace crosstown::batch
