#include "city/sim/buildings.hpp"

#include <algorithm>

namespace crosstown::city::sim {

namespace {

std::size_t bit_for(BuildingKind kind, GroupId group) { return 2 * group.value + static_cast<int>(kind); }

}  // namespace

void Districts::join(Tile a, Tile b) {
  a = root_of(a);
  b = root_of(b);
  if (a == b) return;
  if (members_[a].size < members_[b].size) std::swap(a, b);
  members_[b].parent = a;
  members_[a].size += members_[b].size;
  members_[a].buildings |= members_[b].buildings;
}

void Districts::add_building(Tile tile, BuildingKind kind, GroupId group) {
  members_[root_of(tile)].buildings.set(bit_for(kind, group));
}

bool Districts::has_building(Tile tile, BuildingKind kind, GroupId group) const {
  return members_[root_of(tile)].buildings[bit_for(kind, group)];
}

Tile Districts::root_of(Tile tile) const {
  while (members_[tile].parent) tile = *members_[tile].parent;
  return tile;
}

HouseId Buildings::add(House house) {
  const HouseId id = houses_.add(std::move(house));
  for (Destination& destination : destinations_) offer(id, destination);
  return id;
}

DestinationId Buildings::add(Destination destination) {
  for (const HouseId house : houses_.ids()) offer(house, destination);
  return destinations_.add(std::move(destination));
}

// A bounded list keeps the cost of a request the same in a city of any size.
void Buildings::offer(HouseId house, Destination& destination) const {
  constexpr std::size_t most_customers = 32;
  if (houses_[house].site.group != destination.site.group) return;
  const auto distance = [&](HouseId id) {
    return steps_between(houses_[id].site.tile, destination.site.tile);
  };
  auto& customers = destination.customers;
  customers.insert(std::ranges::upper_bound(customers, distance(house), {}, distance), house);
  if (customers.size() > most_customers) customers.pop_back();
}

}  // namespace crosstown::city::sim
