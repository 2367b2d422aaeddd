// What stands on each tile.
#pragma once

#include "sim/settings.hpp"

namespace crosstown::sim {

/// A doorstep is kept free of buildings, since a building's driveway ends there.
enum class Use : std::uint8_t { free, doorstep, road, building };

class Land {
 public:
  explicit Land(const MapSettings& map) : playable_(map.area()), uses_(map.area()) {}

  Area playable() const { return playable_; }
  Use use_of(Tile tile) const { return uses_[tile]; }
  void set_use(Tile tile, Use use) { uses_[tile] = use; }

  bool can_take_road(Tile tile) const { return playable_.contains(tile) && uses_[tile] != Use::building; }
  bool can_take_building(Tile tile) const { return playable_.contains(tile) && uses_[tile] == Use::free; }
  /// Whether a building here would cut off some tile that a road can reach now.
  bool would_wall_off(Tile tile) const;

 private:
  Area playable_;
  Grid<Use> uses_;
};

}  // namespace crosstown::sim
