#include "city/sim/growth.hpp"

#include <algorithm>

namespace crosstown::city::sim {
namespace {

/// After this many misses the map counts as full there, and the building is skipped.
constexpr int attempts = 60;

Tile scattered(Tile centre, int reach, Rng& rng) {
  return centre + Tile{rng.between(-reach, reach), rng.between(-reach, reach)};
}

}  // namespace

void Growth::found_city() {
  for (int count = 0; count < settings_.start_destinations; ++count) add_destination();
  for (int count = 0; count < settings_.start_houses; ++count) add_house();
  // The second destination comes early, so that the opening is not one colour for long.
  next_destination_ = next_after({}, settings_.destination_every / 2);
  next_house_ = next_after({}, settings_.house_every);
  next_expansion_ = next_after({}, settings_.expansion_every);
}

void Growth::tick(SimTicks now) {
  if (now % one_day == SimTicks{} && city_.widen_to(now)) regions_ = Regions(city_.land);
  if (now == next_destination_) {
    add_destination();
    next_destination_ = next_after(now, settings_.destination_every);
    if (settings_.house_every > SimTicks{}) next_house_ = now + one_game_second;
  }
  if (now == next_house_) {
    add_house();
    next_house_ = next_after(now, settings_.house_every);
  }
  if (now == next_expansion_) {
    expand_destination();
    next_expansion_ = next_after(now, settings_.expansion_every);
  }
}

// The groups arrive one by one, and then take turns.
void Growth::add_destination() {
  constexpr int elbow_room = 5;
  const GroupId group{city_.buildings.destinations().size() % city_.settings.map.groups};
  for (int attempt = 0; attempt < attempts; ++attempt) {
    const Tile tile = city_.land.playable().any_tile(rng_);
    const bool crowds_another =
        std::ranges::any_of(city_.buildings.destinations(), [&](const Destination& other) {
          return steps_between(other.site.tile, tile) < elbow_room * (attempts - attempt) / attempts;
        });
    if (!crowds_another && build(BuildingKind::destination, group, tile)) return;
  }
}

void Growth::add_house() {
  while (neighbourhoods_.size() < city_.buildings.destinations().size()) {
    const Site& site = city_.buildings[DestinationId{neighbourhoods_.size()}].site;
    neighbourhoods_.add({site.group, neighbourhood_for(site.tile)});
  }
  if (neighbourhoods_.size() == 0) return;
  Neighbourhood& home = *std::ranges::min_element(neighbourhoods_, {}, &Neighbourhood::houses);
  ++home.houses;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    const Tile tile = scattered(home.centre, 1 + attempt / 6, rng_);
    if (is_good_land(tile) && regions_.are_same(tile, home.centre) &&
        build(BuildingKind::house, home.group, tile))
      return;
  }
}

void Growth::expand_destination() {
  constexpr int more_houses = 2;
  if (neighbourhoods_.size() == 0) return;
  const DestinationId id{rng_.between(0, neighbourhoods_.size() - 1)};
  if (!city_.buildings[id].expanded) neighbourhoods_[id].houses -= more_houses;
  apply(city_, events::Expansion{id});
}

// Like any fair game, it puts homes across the river only when the player has a bridge to spend.
Tile Growth::neighbourhood_for(Tile destination) {
  const bool may_cross = city_.stock.upgrades[events::UpgradeKind::bridge] > 0;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    const Tile centre = scattered(destination, settings_.commute, rng_);
    const int distance = steps_between(centre, destination);
    const bool is_a_commute = distance >= settings_.commute * 2 / 3 && distance <= settings_.commute * 4 / 3;
    if (is_a_commute && is_good_land(centre) && (may_cross || regions_.are_same(centre, destination)))
      return centre;
  }
  return destination;
}

/// Free, and not in a pocket between mountains and water.
bool Growth::is_good_land(Tile tile) const {
  const Area area = city_.land.playable();
  return city_.land.can_take_building(tile) &&
         regions_.size_at(tile) >= std::min(60, area.width * area.height / 8);
}

bool Growth::build(BuildingKind kind, GroupId group, Tile tile) {
  if (!is_good_land(tile) || city_.land.would_wall_off(tile)) return false;
  const Tile doorstep = tile + rng_.pick(sides);
  const bool is_clear = city_.land.is_open(doorstep) && city_.land.ground_at(doorstep) == Ground::plain;
  return is_clear && !apply(city_, Build{{kind, group, tile, doorstep}});
}

/// A wait of zero means never.
SimTicks Growth::next_after(SimTicks now, SimTicks usual_wait) {
  if (usual_wait == SimTicks{}) return {-1};
  return now + std::max(SimTicks{1}, rng_.between(usual_wait * 2 / 3, usual_wait * 4 / 3));
}

}  // namespace crosstown::city::sim
