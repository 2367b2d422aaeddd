#include "city/sim/week_end.hpp"

namespace crosstown::city::sim {

using events::ScreenName;
using events::UpgradeKind;

void WeekEnd::open(Micros now) {
  if (settings_.screen_time == Micros{}) return pick();
  opened_at_ = now;
  has_picked_ = false;
  apply(city_, events::Screen{ScreenName::week_end});
}

void WeekEnd::step(Micros now) {
  if (!opened_at_) return;
  const Micros shown = now - *opened_at_;
  if (shown >= settings_.screen_time * 3 / 4 && !std::exchange(has_picked_, true)) pick();
  if (shown < settings_.screen_time) return;
  opened_at_.reset();
  if (city_.console.screen == ScreenName::week_end) apply(city_, events::Screen{ScreenName::game});
}

void WeekEnd::pick() {
  std::vector<UpgradeKind> offers = settings_.offered;
  rng_.shuffle(offers);
  const bool compares = rng_.chance(city_.settings.player.skill);
  const UpgradeKind kind =
      compares && worth_of(offers.back()) > worth_of(offers.front()) ? offers.back() : offers.front();
  ++city_.stock.upgrades[kind];
  city_.stock.roads += settings_.weekly_roads;
  city_.journal.emplace_back(events::Pick{kind, settings_.weekly_roads});
}

// A building that is still cut off at the end of a week may well be across water or a mountain.
int WeekEnd::worth_of(UpgradeKind kind) const {
  constexpr PerEnum<UpgradeKind, int> usual{{1, 0, 2, 3, 4}};
  const bool crosses = kind == UpgradeKind::bridge || kind == UpgradeKind::tunnel;
  const bool is_needed =
      crosses && city_.stock.upgrades[kind] == 0 && city_.connections.unconnected().size() > 2;
  return usual[kind] + (is_needed ? 4 : 0);
}

}  // namespace crosstown::city::sim
