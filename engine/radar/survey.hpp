// How dense and how hard each lap is, over many seeds.
#pragma once

#include "radar/run.hpp"

namespace crosstown::radar {

/// Means are over all the runs. One that has ended counts as it ended.
struct LapFigures {
  std::int64_t lap = 0;
  Micros start;
  std::int64_t beats = 0;
  double enemies = 0;
  double enemies_per_second = 0;
  /// Of the shots fired in it. Empty if there were none.
  std::optional<double> hit_rate;
  /// At its end.
  double survivors = 0;
  double depth = 0;
  double sunk = 0;
};

struct Survey {
  int runs = 0;
  /// Only those with a beat or a shot.
  std::vector<LapFigures> laps;
  double sunk = 0;
  double mean_score = 0;

  std::string table() const;
};

/// Plays `runs` seeds in a row, from that of `first`.
Survey survey(const Chart& chart, const Attempt& first, int runs);

}  // namespace crosstown::radar
