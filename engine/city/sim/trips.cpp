#include "city/sim/trips.hpp"

#include <algorithm>

namespace crosstown::city::sim {

void Demand::tick(SimTicks now, SimTicks age) {
  while (schedules_.size() < city_.buildings.destinations().size()) {
    const DestinationId id = schedules_.add({Rng(seed_, "demand", schedules_.size())});
    schedules_[id].next_request = now + draw_wait(id, age);
  }
  has_full_timer_ = false;
  for (const DestinationId id : schedules_.ids()) {
    if (now >= schedules_[id].next_request && settings_.request_every > SimTicks{}) issue(id, now, age);
    run_timer(id, now);
  }
}

// A game that cannot be lost would otherwise pile up requests for ever, and never recover.
void Demand::issue(DestinationId id, SimTicks now, SimTicks age) {
  schedules_[id].next_request = now + draw_wait(id, age);
  const Destination& destination = city_.buildings[id];
  const bool is_overwhelmed =
      destination.timer >= settings_.timer || destination.open_requests >= 2 * settings_.crowded;
  if (!is_overwhelmed) apply(city_, AddRequest{id});
}

void Demand::run_timer(DestinationId id, SimTicks now) {
  Destination& destination = city_.buildings[id];
  SimTicks& told = schedules_[id].told;
  const SimTicks change{destination.open_requests >= settings_.crowded ? 1 : -2};
  const SimTicks timer = destination.timer = std::clamp(destination.timer + change, {}, settings_.timer);
  if (timer == told) return;
  const bool is_full = timer == settings_.timer;
  has_full_timer_ |= is_full;
  const bool is_news =
      is_full || timer == SimTicks{} || told == SimTicks{} || now % one_game_hour == SimTicks{};
  if (!is_news) return;
  told = timer;
  city_.journal.emplace_back(events::Warning{id, whole_share * timer.count / settings_.timer.count});
}

SimTicks Demand::draw_wait(DestinationId id, SimTicks age) {
  Share pace = whole_share + settings_.weekly_rise * age.count / one_week.count;
  if (city_.buildings[id].expanded) pace = part_of(pace, settings_.expanded_rate);
  const SimTicks usual = settings_.request_every * whole_share.count / pace.count;
  return schedules_[id].rng.between(usual / 2, usual * 3 / 2);
}

void Trips::tick(SimTicks now) {
  constexpr SimTicks dispatch_every{5};
  if (now % dispatch_every == SimTicks{}) dispatch();
  for (; !stays_.empty() && stays_.front().until <= now; stays_.pop_front()) {
    const events::CarId car = stays_.front().car;
    city_.traffic.send_booked(car, std::move(trips_[car].way_home));
  }
  for (const events::CarId car : city_.traffic.tick(now)) arrive(car, now);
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
    const events::CarId car = house.parked.back();
    house.parked.pop_back();
    ++destination.cars_coming;
    trips_[car] = {home, id, router_.route(there, house.site.tile)};
    city_.roads.book(trips_[car].way_home);
    city_.traffic.send(car, router_.route(house.site.tile, there));
    return;
  }
}

void Trips::arrive(events::CarId car, SimTicks now) {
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

}  // namespace crosstown::city::sim
