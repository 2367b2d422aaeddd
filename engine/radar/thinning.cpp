#include "radar/thinning.hpp"

#include <algorithm>
#include <set>

namespace crosstown::radar {

namespace {

// Sixteen slots hide the beats of any metre but 4/4, so those are found from the note itself.
int weight_of(const Chart& chart, const Beat& beat) {
  if (beat.slot % bar_slots == Slots{}) return 4;
  const midi::SongTicks quarter = chart.song.tempo.beat();
  const midi::SongTicks leeway = quarter / 16;
  const midi::SongTicks place =
      chart.note_of(beat).start - chart.dial.position_of(beat.slot - beat.slot % bar_slots) + leeway;
  if (place % quarter <= leeway * 2) return beat.slot % bar_slots == bar_slots / 2 ? 3 : 2;
  return place % (quarter / 2) <= leeway * 2 ? 1 : 0;
}

}  // namespace

std::vector<int> thinned(const Chart& chart, std::vector<int> beats, Difficulty difficulty) {
  constexpr PerEnum<Difficulty, Micros> least_gaps{{seconds(0.7), seconds(0.35), seconds(0.17)}};
  const Micros gap = least_gaps[difficulty];
  std::ranges::stable_sort(beats, std::greater{},
                           [&](int beat) { return weight_of(chart, chart.beats[beat]); });
  std::set<Micros> taken;
  std::vector<int> kept;
  for (const int beat : beats) {
    const Micros time = chart.time_of(chart.beats[beat].slot);
    if (const auto near = taken.upper_bound(time - gap); near != taken.end() && *near < time + gap) continue;
    taken.insert(time);
    kept.push_back(beat);
  }
  std::ranges::sort(kept);
  return kept;
}

}  // namespace crosstown::radar
