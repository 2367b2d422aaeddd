#include "radar/standings.hpp"

namespace crosstown::radar {

std::vector<Standing> standings(const Run& run) {
  std::vector<Standing> all{{.depth = run.enemies.empty() ? Share{} : starting_depth}};
  auto stray = run.strays.begin();
  for (std::size_t index = 0; index <= run.shots.size(); ++index) {
    // A hit counts when the beam passes, so a stray that follows an early one waits for it.
    for (; stray != run.strays.end() && stray->shots_before == index; ++stray)
      all.push_back(
          {std::max(stray->time, all.back().from), stray->score, 0, all.back().survivors, stray->depth});
    if (index == run.shots.size()) break;
    const Shot& shot = run.shots[index];
    all.push_back({shot.due, shot.score, shot.combo, shot.survivors, shot.depth});
  }
  return all;
}

}  // namespace crosstown::radar
