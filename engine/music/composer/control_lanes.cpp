#include "composer/control_lanes.hpp"

#include <algorithm>

namespace crosstown::composer {

using theory::PhraseControl;

ControlLanes::ControlLanes(const midi::Song& song, midi::PortChannel part) {
  if (!song.changes.contains(part)) return;
  for (const midi::ControllerChange& change : song.changes.at(part))
    lanes_[change.controller].push_back(
        {song.ticks_of(change.start), change.controller, change.value, change.is_by_wheel});
}

std::vector<PhraseControl> ControlLanes::between(BeatTicks from, BeatTicks to) const {
  std::vector<PhraseControl> controls;
  for (const auto& [which, moves] : lanes_) {
    const auto first = std::ranges::lower_bound(moves, from, {}, &PhraseControl::at);
    if (first == moves.end() || first->at > from)
      controls.emplace_back(first != moves.begin() ? first[-1] : PhraseControl{from, which}).at = from;
    controls.insert(controls.end(), first,
                    std::ranges::lower_bound(first, moves.end(), to, {}, &PhraseControl::at));
  }
  std::ranges::stable_sort(controls, {}, &PhraseControl::at);
  return controls;
}

std::vector<theory::Controller> ControlLanes::controllers() const {
  return mapped(lanes_, [](const auto& lane) { return lane.first; });
}

double ControlLanes::value_at(theory::Controller which, BeatTicks tick) const {
  std::optional<double> value;
  if (const auto lane = lanes_.find(which); lane != lanes_.end()) {
    const auto next = std::ranges::upper_bound(lane->second, tick, {}, &PhraseControl::at);
    if (next != lane->second.begin()) value = next[-1].value;
  }
  return value.value_or(theory::usual_value(which));
}

}  // namespace crosstown::composer
