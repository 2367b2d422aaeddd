// Houses and destinations. Each fills one tile, with a driveway to its doorstep.
#pragma once

#include "city/settings/grid.hpp"

namespace crosstown::city::sim {

using events::DestinationId;
using events::HouseId;

enum class BuildingKind { house, destination };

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
