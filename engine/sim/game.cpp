#include "sim/game.hpp"

namespace crosstown::sim {
namespace {

events::Hour hour_at(SimTicks now) {
  return {static_cast<int>(now / one_week), static_cast<int>(now % one_week / one_day),
          static_cast<int>(now % one_day / one_game_hour)};
}

/// Whole milliseconds keep the log short. Rounding down keeps an event on a beat from missing it.
Micros listening_time(SimTicks now) { return Micros{1000} * (now * 1000 / one_game_second); }

}  // namespace

Game::Game(const Settings& settings, Seed seed)
    : city_(settings), growth_(city_, seed), demand_(city_, seed), trips_(city_), player_(city_, seed) {}

std::optional<events::Event> Game::next() {
  while (told_ == city_.journal.size()) {
    city_.journal.clear();
    told_ = 0;
    tick();
  }
  return events::Event{time_, ++line_, city_.journal[told_++]};
}

void Game::tick() {
  time_ = listening_time(now_);
  if (now_ % one_game_hour == SimTicks{}) city_.journal.emplace_back(hour_at(now_));
  const SimTicks age = std::min(now_, one_week * city_.settings.growth.level_off_week);
  if (age == now_) growth_.tick(now_);
  city_.report_connections();
  player_.tick(now_);
  demand_.tick(now_, age);
  trips_.tick(now_);
  now_ += SimTicks{1};
}

}  // namespace crosstown::sim
