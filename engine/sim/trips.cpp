#include "sim/trips.hpp"

#include <algorithm>

namespace crosstown::sim {

void Trips::tick(SimTicks now) {
  constexpr SimTicks dispatch_every{5};
  if (now % dispatch_every == SimTicks{}) dispatch();
  for (; !stays_.empty() && stays_.front().until <= now; stays_.pop_front()) {
    const CarId car = stays_.front().car;
    city_.traffic.send_booked(car, std::move(trips_[car].way_home));
  }
  for (const CarId car : city_.traffic.tick(now)) arrive(car, now);
}

// When cars are scarce, the destination with the most open requests gets the next one.
void Trips::dispatch() {
  trips_.grow_to(city_.traffic.cars().size());
  std::vector<std::pair<int, DestinationId>> needy;
  for (const DestinationId id : city_.buildings.destinations().ids()) {
    const Destination& destination = city_.buildings[id];
    if (destination.open_requests > destination.cars_coming)
      needy.emplace_back(-destination.open_requests, id);
  }
  std::ranges::sort(needy);
  for (const auto& [need, id] : needy) send_car_to(id);
}

void Trips::send_car_to(DestinationId id) {
  Destination& destination = city_.buildings[id];
  const Tile there = destination.site.tile;
  for (const HouseId home : destination.customers) {
    House& house = city_.buildings[home];
    if (house.parked.empty() || !city_.connections.are_joined(house.site.tile, there)) continue;
    const CarId car = house.parked.back();
    house.parked.pop_back();
    ++destination.cars_coming;
    trips_[car] = {home, id, router_.route(there, house.site.tile)};
    city_.roads.book(trips_[car].way_home);
    city_.traffic.send(car, router_.route(house.site.tile, there));
    return;
  }
}

void Trips::arrive(CarId car, SimTicks now) {
  const DestinationId id = std::exchange(trips_[car].destination, {});
  if (!id) return city_.buildings[trips_[car].home].parked.push_back(car);
  Destination& destination = city_.buildings[id];
  --destination.open_requests;
  --destination.cars_coming;
  // While it is still crowded the warning goes on, so its timer stays just above zero.
  destination.timer =
      std::min(destination.timer, std::max(SimTicks{1}, destination.timer - city_.settings.demand.wind_back));
  city_.journal.emplace_back(events::Delivery{id, car});
  stays_.push_back({car, now + city_.settings.demand.stay});
}

}  // namespace crosstown::sim
