#include "city/sim/game.hpp"

namespace crosstown::city::sim {
namespace {

events::Hour hour_at(SimTicks now) {
  return {static_cast<int>(now / one_week), static_cast<int>(now % one_week / one_day),
          static_cast<int>(now % one_day / one_game_hour)};
}

/// Whole milliseconds keep the log short. Rounding down keeps an event on a beat from missing it.
Micros listening_time(std::int64_t steps) { return Micros{1000} * (steps * 1000 / one_game_second.count); }

bool is_dark(int hour, const PlayerSettings& player) {
  const auto since_dusk = [&](int later) {
    return (later - player.dusk + events::hours_per_day) % events::hours_per_day;
  };
  return since_dusk(hour) < since_dusk(player.dawn);
}

}  // namespace

Game::Game(const GameSettings& settings, Seed seed, Stakes stakes)
    : stakes_(stakes),
      city_(settings, seed),
      director_(city_),
      growth_(city_, seed),
      demand_(city_, seed),
      trips_(city_),
      week_end_(city_, seed),
      player_(city_, seed) {
  if (settings.map.drawing) build_drawing(city_, *settings.map.drawing);
  if (settings.grows()) growth_.found_city();
  if (settings.player.night == NightRule::always) apply(city_, events::Night{true});
}

std::optional<events::Event> Game::next() {
  while (told_ == city_.journal.size()) {
    if (is_over_) return std::nullopt;
    city_.journal.clear();
    told_ = 0;
    step();
  }
  return events::Event{time_, ++line_, city_.journal[told_++]};
}

void Game::step() {
  time_ = listening_time(steps_++);
  // A game that is paused for good has nothing more to tell, and must still end.
  if (time_ >= limits::audio_length) return end(events::Ending::duration);
  director_.step(time_);
  week_end_.step(time_);
  if (city_.settings.has_player() && !week_end_.is_showing()) player_.step(time_);
  city_.settle();
  if (is_clock_running()) tick();
  if (is_clock_running() && city_.console.speed == events::GameSpeed::fast) tick();
}

bool Game::is_clock_running() const {
  return !is_over_ && !week_end_.is_showing() && city_.console.screen == events::ScreenName::game &&
         city_.console.speed != events::GameSpeed::paused;
}

void Game::tick() {
  if (now_ == week_ends_) {
    week_ends_ += one_week;
    week_end_.open(time_);
    if (week_end_.is_showing()) return;
  }
  if (now_ % one_game_hour == SimTicks{}) begin_hour();
  const SimTicks age =
      stakes_ == Stakes::endless ? std::min(now_, one_week * city_.settings.growth.level_off_week) : now_;
  if (age == now_ && city_.settings.grows()) growth_.tick(now_);
  demand_.tick(now_, age);
  if (stakes_ == Stakes::can_lose && demand_.has_full_timer()) return end(events::Ending::game_over);
  city_.lights.tick();
  for (Railway& railway : city_.railways) railway.tick();
  trips_.tick(now_);
  now_ += SimTicks{1};
}

void Game::begin_hour() {
  const events::Hour hour = hour_at(now_);
  const PlayerSettings& player = city_.settings.player;
  city_.journal.emplace_back(hour);
  if (player.night == NightRule::clock) apply(city_, events::Night{is_dark(hour.hour, player)});
  if (city_.settings.has_player()) player_.watch_traffic();
}

void Game::end(events::Ending reason) {
  is_over_ = true;
  city_.journal.emplace_back(events::End{reason});
}

}  // namespace crosstown::city::sim
