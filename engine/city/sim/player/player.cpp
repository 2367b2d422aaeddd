#include "city/sim/player/player.hpp"

namespace crosstown::city::sim {

using events::CameraMove;
using events::GameSpeed;

Habits::Habits(const City& city, Seed seed) : city_(city), rng_(seed, "habits") {
  const HabitSettings& every = city.settings.player.every;
  const bool chooses_night = city.settings.player.night == NightRule::player;
  habits_ = {
      {&Habits::look_closer, every.camera}, {&Habits::pause, every.pause},
      {&Habits::fast_forward, every.fast},  {&Habits::open_menu, every.menu},
      {&Habits::knock_tree, every.tree},    {&Habits::toggle_night, chooses_night ? every.night : Micros{}}};
  std::erase_if(habits_, [](const Habit& habit) { return habit.usual_wait == Micros{}; });
  for (Habit& habit : habits_) habit.next = rng_.between(habit.usual_wait / 2, habit.usual_wait * 3 / 2);
}

Plan Habits::due(Micros now) {
  const auto habit = std::ranges::min_element(habits_, {}, &Habit::next);
  if (habit == habits_.end() || now < habit->next) return {};
  habit->next = now + rng_.between(habit->usual_wait / 2, habit->usual_wait * 3 / 2);
  return habit->plan(*this);
}

Plan Habits::look_closer() {
  const auto& destinations = city_.buildings.destinations();
  if (destinations.size() == 0) return {};
  const Share size = rng_.between(percent(55), percent(75));
  const Tile first = destinations[{rng_.between(0, destinations.size() - 1)}].site.tile;
  const Tile second = city_.land.playable().any_tile(rng_);
  const events::Point between{one_tile * (first.x + second.x) / 2, one_tile * (first.y + second.y) / 2};
  return {{city_.view(centre_of(first), size, CameraMove::zoom), a_while(1, 3)},
          {city_.view(between, size, CameraMove::pan), a_while(1, 3)},
          {city_.overview(CameraMove::zoom)}};
}

Plan Habits::pause() {
  return {{events::Speed{GameSpeed::paused}, a_while(2, 4)}, {events::Speed{GameSpeed::normal}}};
}

Plan Habits::fast_forward() {
  const bool is_calm = std::ranges::all_of(city_.buildings.destinations(),
                                           [](const Destination& one) { return one.timer == SimTicks{}; });
  if (!is_calm) return {};
  return {{events::Speed{GameSpeed::fast}, a_while(3, 6)}, {events::Speed{GameSpeed::normal}}};
}

Plan Habits::open_menu() {
  return {{events::Screen{events::ScreenName::menu}, a_while(2, 5)},
          {events::Screen{events::ScreenName::game}}};
}

Plan Habits::knock_tree() {
  constexpr int glances = 100;
  for (int glance = 0; glance < glances; ++glance) {
    const Fell fell{city_.land.playable().any_tile(rng_)};
    if (!why_not(city_, fell)) return {{fell, one_second}};
  }
  return {};
}

Plan Habits::toggle_night() const { return {{events::Night{!city_.console.night}, one_second}}; }

Micros Habits::a_while(int least_seconds, int most_seconds) {
  return rng_.between(one_second * least_seconds, one_second * most_seconds);
}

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
    works.push_front({events::Speed{GameSpeed::paused}});
    works.push_back({events::Speed{GameSpeed::normal}});
  }
  return works;
}

Micros Player::reaction_time() {
  const Micros slowest =
      settings_.draw_time * 4 + part_of(settings_.draw_time * 20, whole_share - settings_.skill);
  return rng_.between(slowest / 2, slowest);
}

}  // namespace crosstown::city::sim
