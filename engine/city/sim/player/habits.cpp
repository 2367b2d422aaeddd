#include "city/sim/player/habits.hpp"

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

}  // namespace crosstown::city::sim
