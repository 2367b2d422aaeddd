#include "sim/demand.hpp"

namespace crosstown::sim {

void Demand::tick(SimTicks now, SimTicks age) {
  if (settings_.request_every == SimTicks{}) return;
  while (schedules_.size() < city_.buildings.destinations().size()) {
    Rng rng(seed_, "demand", schedules_.size());
    const SimTicks wait = draw_wait(rng, age);
    schedules_.add({rng, now + wait});
  }
  for (const DestinationId id : schedules_.ids()) {
    Schedule& schedule = schedules_[id];
    if (now < schedule.next_request) continue;
    schedule.next_request = now + draw_wait(schedule.rng, age);
    Destination& destination = city_.buildings[id];
    if (destination.open_requests >= settings_.crowded) continue;
    ++destination.open_requests;
    city_.journal.emplace_back(events::Request{id});
  }
}

SimTicks Demand::draw_wait(Rng& rng, SimTicks age) const {
  const Share pace = whole_share + settings_.weekly_rise * age.count / one_week.count;
  const SimTicks usual = settings_.request_every * whole_share.count / pace.count;
  return rng.between(usual / 2, usual * 3 / 2);
}

}  // namespace crosstown::sim
