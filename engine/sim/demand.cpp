#include "sim/demand.hpp"

namespace crosstown::sim {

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

}  // namespace crosstown::sim
