#include "radar/survey.hpp"

#include "core/numbers.hpp"

namespace crosstown::radar {

namespace {

/// Sums over the runs.
struct LapTally {
  std::int64_t beats = 0;
  std::int64_t enemies = 0;
  std::int64_t shots = 0;
  std::int64_t hits = 0;
  std::int64_t survivors = 0;
  Share depth;
  std::int64_t sunk = 0;
};

void add_run(const Chart& chart, const Run& run, std::vector<LapTally>& tallies) {
  for (const int beat : run.enemies) ++tallies[chart.beats[beat].slot / lap_slots].enemies;
  Shot latest{.depth = starting_depth};
  auto next = run.shots.begin();
  for (std::int64_t lap = 0; lap < std::ssize(tallies); ++lap) {
    LapTally& tally = tallies[lap];
    for (; next != run.shots.end() && next->slot / lap_slots == lap; latest = *next++) {
      ++tally.shots;
      if (next->is_hit()) ++tally.hits;
    }
    tally.survivors += latest.survivors;
    tally.depth += latest.depth;
    if (latest.depth == whole_share) ++tally.sunk;
  }
}

LapFigures figures_of(const Chart& chart, std::int64_t lap, const LapTally& tally, int runs) {
  const auto mean = [&](std::int64_t sum) { return static_cast<double>(sum) / runs; };
  const Micros start = chart.time_of(lap_slots * lap);
  const Micros length = std::max(Micros{1}, chart.time_of(lap_slots * (lap + 1)) - start);
  return {.lap = lap,
          .start = start,
          .beats = tally.beats,
          .enemies = mean(tally.enemies),
          .enemies_per_second = mean(tally.enemies) / in_seconds(length),
          .hit_rate = tally.shots > 0 ? std::optional(mean(tally.hits) / mean(tally.shots)) : std::nullopt,
          .survivors = mean(tally.survivors),
          .depth = as_fraction(tally.depth) / runs,
          .sunk = mean(tally.sunk)};
}

std::string percent_text(double fraction) { return fmt::format("{:.0f}%", 100 * fraction); }

}  // namespace

Survey survey(const Chart& chart, const Attempt& first, int runs) {
  std::vector<LapTally> tallies(chart.laps() + spare_laps);
  for (const Beat& beat : chart.beats) ++tallies[beat.slot / lap_slots].beats;
  Survey result{runs};
  for (int index = 0; index < runs; ++index) {
    const Run run = play(chart, {first.seed + index, first.skill, first.difficulty});
    add_run(chart, run, tallies);
    result.mean_score += static_cast<double>(run.score);
  }
  result.mean_score /= runs;
  result.sunk = static_cast<double>(tallies.back().sunk) / runs;
  for (std::int64_t lap = 0; lap < std::ssize(tallies); ++lap) {
    if (tallies[lap].beats + tallies[lap].shots > 0)
      result.laps.push_back(figures_of(chart, lap, tallies[lap], runs));
  }
  return result;
}

std::string Survey::table() const {
  std::string text = "  lap   starts  beats  enemies  a second   hit  survivors  depth  sunk\n";
  for (const LapFigures& row : laps) {
    text += fmt::format("{:5} {:>8} {:6} {:8.1f} {:9.2f} {:>5} {:10.1f} {:>6} {:>5}\n", row.lap,
                        clock_text(row.start), row.beats, row.enemies, row.enemies_per_second,
                        row.hit_rate ? percent_text(*row.hit_rate) : "-", row.survivors,
                        percent_text(row.depth), percent_text(row.sunk));
  }
  return text + fmt::format("Over {} seed{}, {} sink, and the mean score is {:.0f}.\n", runs,
                            runs == 1 ? "" : "s", percent_text(sunk), mean_score);
}

}  // namespace crosstown::radar
