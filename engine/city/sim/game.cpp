#include "city/sim/game.hpp"

namespace crosstown::city::sim {
namespace {

using events::ScreenName;
using events::UpgradeKind;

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

// A building that is still cut off at the end of a week may well be across water or a mountain.
int worth_of(UpgradeKind kind, const City& city) {
  constexpr PerEnum<UpgradeKind, int> usual{{1, 0, 2, 3, 4}};
  const bool crosses = kind == UpgradeKind::bridge || kind == UpgradeKind::tunnel;
  const bool is_needed =
      crosses && city.stock.upgrades[kind] == 0 && city.connections.unconnected().size() > 2;
  return usual[kind] + (is_needed ? 4 : 0);
}

}  // namespace

Game::Game(const GameSettings& settings, Seed seed, Stakes stakes)
    : stakes_(stakes),
      city_(settings, seed),
      growth_(city_, seed),
      demand_(city_, seed),
      trips_(city_),
      player_(city_, seed),
      offers_rng_(seed, "week end") {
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
  const std::vector<StagedCommand>& staged = city_.settings.commands;
  for (; commands_done_ < staged.size() && staged[commands_done_].at <= time_; ++commands_done_)
    carry_out(city_, staged[commands_done_]);
  if (week_end_since_) step_week_end();
  if (city_.settings.has_player() && !week_end_since_) player_.step(time_);
  city_.settle();
  if (is_clock_running()) tick();
  if (is_clock_running() && city_.console.speed == events::GameSpeed::fast) tick();
}

bool Game::is_clock_running() const {
  return !is_over_ && !week_end_since_ && city_.console.screen == ScreenName::game &&
         city_.console.speed != events::GameSpeed::paused;
}

void Game::tick() {
  if (now_ == week_ends_) {
    week_ends_ += one_week;
    open_week_end();
    if (week_end_since_) return;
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

void Game::open_week_end() {
  if (city_.settings.upgrades.screen_time == Micros{}) return pick_upgrade();
  week_end_since_ = time_;
  has_picked_ = false;
  apply(city_, events::Screen{ScreenName::week_end});
}

void Game::step_week_end() {
  const Micros screen_time = city_.settings.upgrades.screen_time;
  const Micros shown = time_ - *week_end_since_;
  if (shown >= screen_time * 3 / 4 && !std::exchange(has_picked_, true)) pick_upgrade();
  if (shown < screen_time) return;
  week_end_since_.reset();
  if (city_.console.screen == ScreenName::week_end) apply(city_, events::Screen{ScreenName::game});
}

void Game::pick_upgrade() {
  std::vector<UpgradeKind> offers = city_.settings.upgrades.offered;
  offers_rng_.shuffle(offers);
  const bool compares = offers_rng_.chance(city_.settings.player.skill);
  const bool takes_second = compares && worth_of(offers.back(), city_) > worth_of(offers.front(), city_);
  const events::Pick pick{takes_second ? offers.back() : offers.front(),
                          city_.settings.upgrades.weekly_roads};
  ++city_.stock.upgrades[pick.kind];
  city_.stock.roads += pick.roads;
  city_.journal.emplace_back(pick);
}

}  // namespace crosstown::city::sim
