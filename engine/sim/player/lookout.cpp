#include "sim/player/lookout.hpp"

namespace crosstown::sim {

void Lookout::watch() {
  for (const Car& car : city_.traffic.cars()) {
    if (!is_stopped(car.state)) continue;
    const Tile ahead = city_.roads[car.lane].to;
    if (waits_[ahead]++ == 0) noticed_.push_back(ahead);
  }
  if (++hours_ % events::hours_per_day != 0) return;
  for (const Tile tile : noticed_) waits_[tile] /= 2;
  std::erase_if(noticed_, [&](Tile tile) { return waits_[tile] == 0; });
}

std::vector<Tile> Lookout::worst_junctions() const {
  std::vector<Tile> junctions = noticed_;
  std::erase_if(junctions, [&](Tile tile) { return !city_.roads[tile].is_give_way(); });
  std::ranges::sort(junctions, {}, [&](Tile tile) { return std::pair(-waits_[tile], tile); });
  return junctions;
}

DestinationId Lookout::neediest() const {
  DestinationId worst;
  std::pair<SimTicks, int> most;
  for (const DestinationId id : city_.buildings.destinations().ids()) {
    const std::pair need(city_.buildings[id].timer, city_.buildings[id].open_requests);
    if (need <= most) continue;
    most = need;
    worst = id;
  }
  return worst;
}

}  // namespace crosstown::sim
