#include "city/sim/player/player.hpp"

namespace crosstown::city::sim {

Player::Player(City& city, Seed seed)
    : city_(city),
      settings_(city.settings.player),
      lookout_(city),
      surveyor_(city, lookout_, seed),
      engineer_(city, lookout_, surveyor_, seed),
      habits_(city, seed),
      rng_(seed, "player"),
      next_review_(settings_.every.review) {}

void Player::step(Micros now) {
  constexpr Micros idle_glance = one_second / 4;
  while (now >= busy_until_) {
    if (!plan_.empty()) {
      make_move(now);
      continue;
    }
    plan_ = think(now);
    busy_until_ = now + (plan_.empty() ? idle_glance : reaction_time());
  }
}

// When the city has changed under a plan, only its gestures are still made, so that it ends tidily.
void Player::make_move(Micros now) {
  const Move move = plan_.front();
  plan_.pop_front();
  busy_until_ = now + move.takes;
  if (!buy(city_, move.command)) return;
  std::erase_if(plan_, [](const Move& later) {
    return std::holds_alternative<DrawRoad>(later.command) ||
           std::holds_alternative<RemoveRoad>(later.command);
  });
}

Plan Player::think(Micros now) {
  Plan works = connect_next();
  if (works.empty() && now >= next_review_ && settings_.every.review > Micros{}) {
    next_review_ = now + settings_.every.review;
    works = engineer_.review();
  }
  return works.empty() ? habits_.due(now) : as_an_edit(std::move(works));
}

Plan Player::connect_next() {
  const std::vector<Site>& sites = city_.connections.unconnected();
  if (city_.stock.roads == 0) return {};
  for (std::size_t tried = 0; tried < sites.size(); ++tried) {
    const Site& site = sites[turn_++ % sites.size()];
    if (city_.connections.has_partner(site)) continue;
    if (const auto partner = doorstep_of_partner(site)) return surveyor_.plan(site.doorstep, *partner);
  }
  return {};
}

// Chance picks among the near ones, so that a partner across the water is not tried for ever.
std::optional<Tile> Player::doorstep_of_partner(const Site& site) const {
  std::optional<Tile> nearest;
  int least = 0;
  const auto consider = [&](const auto& buildings) {
    Rng whim(turn_, "partner");
    for (const auto& building : buildings) {
      if (building.site.group != site.group) continue;
      const int distance =
          steps_between(building.site.doorstep, site.tile) * (whim.chance(percent(10)) ? 3 : 1);
      if (nearest && distance >= least) continue;
      nearest = building.site.doorstep;
      least = distance;
    }
  };
  if (site.kind == BuildingKind::house) consider(city_.buildings.destinations());
  else consider(city_.buildings.houses());
  return nearest;
}

// A good player stops the clock to work while a timer is running.
Plan Player::as_an_edit(Plan works) {
  constexpr std::size_t long_job = 4;
  if (works.size() < long_job || settings_.draw_time == Micros{}) return works;
  works.push_front({events::Edit{true}});
  works.push_back({events::Edit{false}});
  const DestinationId neediest = lookout_.neediest();
  if (neediest && city_.buildings[neediest].timer > SimTicks{} && rng_.chance(settings_.skill)) {
    works.push_front({events::Speed{events::GameSpeed::paused}});
    works.push_back({events::Speed{events::GameSpeed::normal}});
  }
  return works;
}

Micros Player::reaction_time() {
  const Micros slowest =
      settings_.draw_time * 4 + part_of(settings_.draw_time * 20, whole_share - settings_.skill);
  return rng_.between(slowest / 2, slowest);
}

}  // namespace crosstown::city::sim
