#include "sim/player/player.hpp"

namespace crosstown::sim {

Player::Player(City& city, Seed seed)
    : city_(city), settings_(city.settings.player), surveyor_(city, seed), rng_(seed, "player") {}

void Player::tick(SimTicks now) {
  while (now >= busy_until_) {
    if (pieces_.empty()) {
      if (!plan_next_road()) return;
      busy_until_ = now + reaction_time();
      continue;
    }
    const bool refused = city_.apply(pieces_.front()).has_value();
    refused ? pieces_.clear() : pieces_.pop_front();
    city_.report_connections();
    busy_until_ = now + settings_.draw_time;
  }
}

bool Player::plan_next_road() {
  for (const Site& site : city_.unconnected) {
    if (const auto partner = doorstep_of_partner(site)) pieces_ = surveyor_.plan(site.doorstep, *partner);
    if (!pieces_.empty()) return true;
  }
  return false;
}

std::optional<Tile> Player::doorstep_of_partner(const Site& site) const {
  std::optional<Tile> nearest;
  const auto consider = [&](const auto& buildings) {
    for (const auto& building : buildings) {
      const Tile doorstep = building.site.doorstep;
      if (building.site.group != site.group) continue;
      if (!nearest || steps_between(doorstep, site.tile) < steps_between(*nearest, site.tile))
        nearest = doorstep;
    }
  };
  site.kind == BuildingKind::house ? consider(city_.buildings.destinations())
                                   : consider(city_.buildings.houses());
  return nearest;
}

SimTicks Player::reaction_time() {
  const SimTicks slowest =
      settings_.draw_time * 4 + part_of(settings_.draw_time * 20, whole_share - settings_.skill);
  return rng_.between(slowest / 2, slowest);
}

}  // namespace crosstown::sim
