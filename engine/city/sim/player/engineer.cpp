#include "city/sim/player/engineer.hpp"

namespace crosstown::city::sim {

using events::UpgradeKind;

Plan Engineer::review() {
  Plan plan = control_junction<PlaceRoundabout>(UpgradeKind::roundabout);
  if (plan.empty()) plan = control_junction<PlaceLight>(UpgradeKind::light);
  if (plan.empty()) plan = drag_motorway();
  if (plan.empty() && rng_.chance(city_.settings.player.skill)) plan = relieve();
  if (plan.empty() && rng_.chance(percent(40))) plan = prune();
  return plan;
}

template <class Placement>
Plan Engineer::control_junction(UpgradeKind kind) {
  if (city_.stock.upgrades[kind] == 0) return {};
  std::vector<Tile> junctions = lookout_.worst_junctions();
  if (!rng_.chance(city_.settings.player.skill)) rng_.shuffle(junctions);
  for (const Tile tile : junctions) {
    if (!why_not(city_, Placement{tile})) return {{Placement{tile}, city_.settings.player.draw_time * 3}};
  }
  return {};
}

Plan Engineer::drag_motorway() {
  constexpr int shortest = 6;
  constexpr int drags = 6;
  const DestinationId id = lookout_.neediest();
  if (city_.stock.upgrades[UpgradeKind::motorway] == 0 || !id) return {};
  const Destination& destination = city_.buildings[id];
  for (const HouseId customer : destination.customers) {
    const BuildMotorway motorway{destination.site.doorstep, city_.buildings[customer].site.doorstep};
    if (steps_between(motorway.from, motorway.to) < shortest || why_not(city_, motorway)) continue;
    const events::Point from = centre_of(motorway.from);
    const events::Point span = centre_of(motorway.to - motorway.from);
    Plan plan;
    for (int drag = 1; drag <= drags; ++drag) {
      plan.push_back({events::Drag{from, {from.x + span.x * drag / drags, from.y + span.y * drag / drags}},
                      city_.settings.player.draw_time});
    }
    plan.push_back({motorway, city_.settings.player.draw_time});
    return plan;
  }
  return {};
}

// The surveyor steers clear of queues, so asking again for a road that exists finds a way around them.
Plan Engineer::relieve() {
  constexpr int reserve = 25;
  constexpr int nearest_customers = 10;
  const DestinationId id = lookout_.neediest();
  if (!id) return {};
  const Destination& destination = city_.buildings[id];
  if (destination.customers.empty() || 2 * destination.open_requests < city_.settings.demand.crowded)
    return {};
  const auto customer =
      rng_.below(std::min<std::int64_t>(nearest_customers, std::ssize(destination.customers)));
  Plan plan = surveyor_.plan(city_.buildings[destination.customers[customer]].site.doorstep,
                             destination.site.doorstep);
  return std::ssize(plan) + reserve <= city_.stock.roads ? plan : Plan{};
}

Plan Engineer::prune() {
  constexpr int glances = 24;
  const int lanes = city_.roads.lanes().size();
  for (int glance = 0; glance < glances && lanes > 0; ++glance) {
    const Route stretch = stretch_from({rng_.between(0, lanes - 1)});
    if (stretch.empty() || !is_spare(stretch)) continue;
    Plan plan;
    for (const LaneId lane : stretch)
      plan.push_back(
          {RemoveRoad{city_.roads[lane].from, city_.roads[lane].to}, city_.settings.player.draw_time});
    return plan;
  }
  return {};
}

Route Engineer::stretch_from(LaneId first) const {
  const Roads& roads = city_.roads;
  if (!roads[roads[first].from].is_give_way()) return {};
  Route stretch;
  for (LaneId id = first; id;) {
    const Lane& lane = roads[id];
    if (!lane.is_open() || lane.kind != LaneKind::street || is_obstacle(city_.land.ground_at(lane.to)))
      return {};
    stretch.push_back(std::exchange(id, {}));
    if (roads[lane.to].is_junction() || roads.exits_of_kind(lane.to, LaneKind::driveway) > 0) break;
    for (const LaneId exit : roads[lane.to].exits) {
      if (roads[exit].to != lane.from && roads[exit].status != LaneStatus::gone) id = exit;
    }
  }
  return stretch;
}

// Little used, and either a dead end or not much shorter than the way around.
bool Engineer::is_spare(const Route& stretch) {
  constexpr std::size_t tolerable_detour = 6;
  const Roads& roads = city_.roads;
  const Lane& first = roads[stretch.front()];
  const Tile end = roads[stretch.back()].to;
  if (first.bookings + roads[roads.find_lane(first.to, first.from)].bookings > 1) return false;
  if (roads[end].streets == 1 && roads.exits_of_kind(end, LaneKind::driveway) == 0) return true;
  const Route around = router_.route(first.from, end, stretch.front());
  return !around.empty() && around.size() <= stretch.size() + tolerable_detour;
}

}  // namespace crosstown::city::sim
