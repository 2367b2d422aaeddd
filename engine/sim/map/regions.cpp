#include "sim/map/regions.hpp"

namespace crosstown::sim {

Regions::Regions(const Land& land) : numbers_(land.map()) {
  land.playable().for_each_tile([&](Tile tile) {
    if (numbers_[tile] == 0 && is_dry_and_flat(land.ground_at(tile))) flood_from(tile, land);
  });
}

void Regions::flood_from(Tile start, const Land& land) {
  const auto number = static_cast<int>(sizes_.size());
  std::vector<Tile> found{start};
  numbers_[start] = number;
  for (std::size_t index = 0; index < found.size(); ++index) {
    for (const Tile side : sides) {
      const Tile next = found[index] + side;
      if (!land.playable().contains(next) || numbers_[next] != 0 || land.runs_along_rails(found[index], next))
        continue;
      if (!is_dry_and_flat(land.ground_at(next)) && land.ground_at(next) != Ground::rail) continue;
      numbers_[next] = number;
      found.push_back(next);
    }
  }
  sizes_.push_back(static_cast<int>(found.size()));
}

}  // namespace crosstown::sim
