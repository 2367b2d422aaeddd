// What stands on each tile, and where more may be built.
#pragma once

#include "city/settings/game_settings.hpp"

namespace crosstown::city::sim {

using events::Ground;
using Landscape = Grid<Ground>;

/// Unless the map is drawn, rivers run from north to south, and rail lines from west to east.
Landscape landscape_of(const GameSettings& settings, Seed seed);

/// A doorstep is kept free of buildings, since a building's driveway ends there. An island is the middle of a
/// roundabout.
enum class Use : std::uint8_t { free, doorstep, road, building, island };

constexpr bool is_rail(Ground ground) { return ground == Ground::rail || ground == Ground::station; }
constexpr bool is_obstacle(Ground ground) { return ground == Ground::water || ground == Ground::mountain; }
constexpr bool is_dry_and_flat(Ground ground) { return ground == Ground::plain || ground == Ground::tree; }

class Land {
 public:
  Land(const GameSettings& settings, Seed seed);

  Area map() const { return map_; }
  Area playable() const { return playable_; }
  /// Returns whether the playable area has changed.
  bool widen_to(SimTicks age);

  Ground ground_at(Tile tile) const { return ground_[tile]; }
  void clear_tree(Tile tile) { ground_[tile] = Ground::plain; }
  Use use_of(Tile tile) const { return uses_[tile]; }
  void set_use(Tile tile, Use use) { uses_[tile] = use; }

  bool can_take_road(Tile tile) const {
    return playable_.contains(tile) && uses_[tile] < Use::building && ground_[tile] != Ground::station;
  }
  /// Roads cross rails, and never run along them.
  bool runs_along_rails(Tile from, Tile to) const { return from.y == to.y && is_rail(ground_[from]); }
  /// Where a driveway, a roundabout or the end of a motorway may go.
  bool is_open(Tile tile) const { return can_take_road(tile) && is_dry_and_flat(ground_[tile]); }
  bool can_take_building(Tile tile) const {
    return playable_.contains(tile) && uses_[tile] == Use::free && ground_[tile] == Ground::plain;
  }
  /// Whether a building here would cut off some tile that a road can reach now.
  bool would_wall_off(Tile tile) const;
  /// The side to put a driveway on: one with a road if there is one.
  std::optional<Tile> doorstep_for(Tile building) const;
  /// The bridge or tunnel that a new piece of road would begin.
  std::optional<events::UpgradeKind> crossing_begun_by(Tile from, Tile to) const;

 private:
  const MapSettings& settings_;
  Area map_;
  Area playable_;
  Landscape ground_;
  Grid<Use> uses_;
};

// The parts of the playable area that roads can join without a bridge or a tunnel.

class Regions {
 public:
  explicit Regions(const Land& land);

  bool are_same(Tile a, Tile b) const { return numbers_[a] == numbers_[b]; }
  /// In tiles. Zero on water and mountains.
  int size_at(Tile tile) const { return sizes_[numbers_[tile]]; }

 private:
  void flood_from(Tile start, const Land& land);

  Grid<int> numbers_;
  std::vector<int> sizes_{0};
};

}  // namespace crosstown::city::sim
