#include "city/sim/map/land.hpp"

#include <algorithm>
#include <utility>

namespace crosstown::city::sim {

Land::Land(const GameSettings& settings, Seed seed)
    : settings_(settings.map), map_(settings.map.area()), ground_(landscape_of(settings, seed)), uses_(map_) {
  widen_to({});
}

bool Land::widen_to(SimTicks age) {
  constexpr int least_side = 12;
  const SimTicks full_age = one_week * settings_.widen_weeks;
  const Share hidden = settings_.drawing ? Share{}
                                         : (whole_share - settings_.start_size) *
                                               (full_age - std::min(age, full_age)).count / full_age.count;
  const auto margin = [&](int side) {
    const auto wanted = static_cast<int>(hidden * side / (whole_share * 2));
    return std::min(wanted, std::max(0, side - least_side) / 2);
  };
  const Tile corner{margin(map_.width), margin(map_.height)};
  const Area area{corner, map_.width - 2 * corner.x, map_.height - 2 * corner.y};
  return std::exchange(playable_, area) != area;
}

// Nothing is cut off if the open sides of the tile are still joined through the tiles around it.
bool Land::would_wall_off(Tile tile) const {
  const auto is_open_at = [&](std::size_t index) { return is_open(tile + compass[index % compass.size()]); };
  int stretches = 0;
  for (std::size_t side = 0; side < compass.size(); side += 2) {
    if (is_open_at(side) && !(is_open_at(side + 1) && is_open_at(side + 2))) ++stretches;
  }
  return stretches > 1;
}

std::optional<Tile> Land::doorstep_for(Tile building) const {
  std::optional<Tile> spare;
  for (const Tile side : sides) {
    if (!is_open(building + side)) continue;
    if (uses_[building + side] != Use::free) return building + side;
    if (!spare) spare = building + side;
  }
  return spare;
}

std::optional<events::UpgradeKind> Land::crossing_begun_by(Tile from, Tile to) const {
  if (uses_[to] == Use::road || ground_[from] == ground_[to]) return std::nullopt;
  if (ground_[to] == Ground::water) return events::UpgradeKind::bridge;
  if (ground_[to] == Ground::mountain) return events::UpgradeKind::tunnel;
  return std::nullopt;
}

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

}  // namespace crosstown::city::sim
