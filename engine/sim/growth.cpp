#include "sim/growth.hpp"

#include <algorithm>

namespace crosstown::sim {
namespace {

/// After this many misses the map counts as full there, and the building is skipped.
constexpr int attempts = 60;

Tile scattered(Tile centre, int reach, Rng& rng) {
  return centre + Tile{rng.between(-reach, reach), rng.between(-reach, reach)};
}

}  // namespace

Growth::Growth(City& city, Seed seed) : city_(city), settings_(city.settings.growth), rng_(seed, "growth") {
  for (int count = 0; count < settings_.start_destinations; ++count) add_destination();
  for (int count = 0; count < settings_.start_houses; ++count) add_house();
  // The second destination comes early, so that the opening is not one colour for long.
  next_destination_ = next_after({}, settings_.destination_every / 2);
  next_house_ = next_after({}, settings_.house_every);
}

void Growth::tick(SimTicks now) {
  if (now == next_destination_) {
    add_destination();
    next_destination_ = next_after(now, settings_.destination_every);
    if (settings_.house_every > SimTicks{}) next_house_ = now + one_game_second;
  }
  if (now == next_house_) {
    add_house();
    next_house_ = next_after(now, settings_.house_every);
  }
}

// The groups arrive one by one, and then take turns.
void Growth::add_destination() {
  constexpr int elbow_room = 5;
  const GroupId group{static_cast<int>(neighbourhoods_.size()) % city_.settings.map.groups};
  for (int attempt = 0; attempt < attempts; ++attempt) {
    const Tile tile = city_.land.playable().any_tile(rng_);
    const bool crowds_another =
        std::ranges::any_of(city_.buildings.destinations(), [&](const Destination& other) {
          return steps_between(other.site.tile, tile) < elbow_room * (attempts - attempt) / attempts;
        });
    if (crowds_another || !build(BuildingKind::destination, group, tile)) continue;
    neighbourhoods_.push_back({group, neighbourhood_for(tile)});
    return;
  }
}

void Growth::add_house() {
  if (neighbourhoods_.empty()) return;
  Neighbourhood& home = *std::ranges::min_element(neighbourhoods_, {}, &Neighbourhood::houses);
  ++home.houses;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    if (build(BuildingKind::house, home.group, scattered(home.centre, 1 + attempt / 6, rng_))) return;
  }
}

Tile Growth::neighbourhood_for(Tile destination) {
  constexpr int nearest = 8;
  constexpr int farthest = 12;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    const Tile centre = scattered(destination, farthest, rng_);
    if (city_.land.can_take_building(centre) && steps_between(centre, destination) >= nearest) return centre;
  }
  return destination;
}

bool Growth::build(BuildingKind kind, GroupId group, Tile tile) {
  if (!city_.land.can_take_building(tile) || city_.land.would_wall_off(tile)) return false;
  return !city_.apply(Build{{kind, group, tile, tile + rng_.pick(sides)}});
}

/// A wait of zero means never.
SimTicks Growth::next_after(SimTicks now, SimTicks usual_wait) {
  if (usual_wait == SimTicks{}) return {-1};
  return now + std::max(SimTicks{1}, rng_.between(usual_wait * 2 / 3, usual_wait * 4 / 3));
}

}  // namespace crosstown::sim
