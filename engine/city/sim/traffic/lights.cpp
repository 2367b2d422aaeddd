#include "city/sim/traffic/lights.hpp"

namespace crosstown::city::sim {

void Lights::add(Tile tile) {
  roads_[tile].control = Control::light;
  signals_.push_back({tile});
  traffic_.wake_box(tile);
}

void Lights::tick() {
  for (Signal& signal : signals_) {
    signal.green_for += SimTicks{1};
    if (!is_due(signal)) continue;
    Axis& green = roads_[signal.tile].green;
    green = green == Axis::east_west ? Axis::north_south : Axis::east_west;
    signal.green_for = {};
    traffic_.wake_box(signal.tile);
    journal_.emplace_back(events::Light{centre_of(signal.tile), green});
  }
}

bool Lights::is_due(const Signal& signal) const {
  if (signal.green_for < settings_.shortest_green) return false;
  const Box& box = traffic_.boxes()[signal.tile];
  const auto is_at_red = [&](const Crossing& crossing) {
    return roads_[signal.tile].signals_stop(roads_[crossing.from]);
  };
  if (std::ranges::none_of(box.waiting, is_at_red)) return false;
  const bool is_idle = box.inside.empty() && std::ranges::all_of(box.waiting, [&](const Crossing& crossing) {
                         return is_at_red(crossing) || roads_[crossing.to].is_full();
                       });
  return is_idle || signal.green_for >= settings_.longest_green;
}

}  // namespace crosstown::city::sim
