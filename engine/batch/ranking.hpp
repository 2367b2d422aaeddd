#pragma once

// Orders the seeds of a scenario.
#include "batch/statistics.hpp"

namespace crosstown::batch {

struct Ranking {
  /// What the user called it.
  std::string name;
  /// Each counts alike, in spreads from its mean.
  std::vector<analysis::Measure> measures;
  bool is_highest_first = false;
};

/// calmest, busiest, low:COLUMN or high:COLUMN.
Ranking parse_ranking(std::string_view text);

/// A table of the best, up to `most`. Of equals, the lower seed comes first.
std::string ranked_table(const Profile& profile, const Ranking& ranking, int most);

}  // namespace crosstown::batch
