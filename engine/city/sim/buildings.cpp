#include "city/sim/buildings.hpp"

#include <algorithm>

namespace crosstown::city::sim {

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
