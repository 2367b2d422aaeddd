// How the runs of a scenario spread, and how far two scenarios lie apart.
#pragma once

#include "batch/record.hpp"

namespace crosstown::batch {

struct Spread {
  int runs = 0;
  double mean = 0;
  /// The sample's standard deviation; zero for one run.
  double deviation = 0;
};

/// A scenario's whole runs.
struct Profile {
  const Entrant* entrant = nullptr;
  std::vector<const Record*> runs;
  PerEnum<Measure, Spread> spreads;
};

/// `records` has each scenario's together. One with no whole run has no profile.
std::vector<Profile> profiles_of(std::span<const Record> records);

struct Pair {
  const Profile* a = nullptr;
  const Profile* b = nullptr;
  /// In spreads between seeds: the root mean square over the musical measures.
  double distance = 0;
  Measure widest = Measure::note_density;

  bool is_alike() const { return distance < 1; }
};

/// The nearest first. A scenario needs two whole runs to have a spread, and so a pair.
std::vector<Pair> pairs_of(std::span<const Profile> profiles);

struct Ranking {
  /// What the user called it.
  std::string name;
  /// Each counts alike, in spreads from its mean.
  std::vector<Measure> measures;
  bool is_highest_first = false;
};

/// calmest, busiest, low:COLUMN or high:COLUMN.
Ranking parse_ranking(std::string_view text);

/// A table of the best, up to `most`. Of equals, the lower seed comes first.
std::string ranked_table(const Profile& profile, const Ranking& ranking, int most);

}  // namespace crosstown::batch
