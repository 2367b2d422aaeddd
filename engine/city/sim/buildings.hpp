// Houses and destinations. Each fills one tile, with a driveway to its doorstep.
#pragma once

#include <bitset>
#include <optional>

#include "city/settings/grid.hpp"

namespace crosstown::city::sim {

// Which tiles are joined by road, and which groups have buildings in each such district.

enum class BuildingKind { house, destination };

class Districts {
 public:
  explicit Districts(Area map) : members_(map) {}

  void join(Tile a, Tile b);
  void add_building(Tile tile, BuildingKind kind, GroupId group);

  bool are_joined(Tile a, Tile b) const { return root_of(a) == root_of(b); }
  bool has_building(Tile tile, BuildingKind kind, GroupId group) const;

 private:
  /// A union-find tree. Only a root's size and buildings count.
  struct Member {
    std::optional<Tile> parent;
    int size = 1;
    std::bitset<2 * limits::groups> buildings;
  };

  Tile root_of(Tile tile) const;

  Grid<Member> members_;
};

using events::DestinationId;
using events::HouseId;

struct Site {
  BuildingKind kind = BuildingKind::house;
  GroupId group;
  Tile tile;
  Tile doorstep;

  BuildingKind partner_kind() const {
    return kind == BuildingKind::house ? BuildingKind::destination : BuildingKind::house;
  }
};

struct House {
  Site site;
  std::vector<events::CarId> parked;
};

struct Destination {
  Site site;
  /// The nearest houses of its group, nearest first. Only these send cars.
  std::vector<HouseId> customers;
  int open_requests = 0;
  int cars_coming = 0;
  bool expanded = false;
  /// How long it has been crowded, less what deliveries have wound back.
  SimTicks timer;
};

class Buildings {
 public:
  HouseId add(House house);
  DestinationId add(Destination destination);

  House& operator[](HouseId id) { return houses_[id]; }
  const House& operator[](HouseId id) const { return houses_[id]; }
  Destination& operator[](DestinationId id) { return destinations_[id]; }
  const Destination& operator[](DestinationId id) const { return destinations_[id]; }
  const Table<HouseId, House>& houses() const { return houses_; }
  const Table<DestinationId, Destination>& destinations() const { return destinations_; }

 private:
  void offer(HouseId house, Destination& destination) const;

  Table<HouseId, House> houses_;
  Table<DestinationId, Destination> destinations_;
};

}  // namespace crosstown::city::sim
