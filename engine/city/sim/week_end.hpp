// The screen between weeks, where the player takes new road tiles with one of two upgrades.
#pragma once

#include "city/sim/city.hpp"

namespace crosstown::city::sim {

class WeekEnd {
 public:
  WeekEnd(City& city, Seed seed) : city_(city), settings_(city.settings.upgrades), rng_(seed, "week end") {}

  void open(Micros now);
  void step(Micros now);
  bool is_showing() const { return opened_at_.has_value(); }

 private:
  void pick();
  int worth_of(events::UpgradeKind kind) const;

  City& city_;
  const UpgradeSettings& settings_;
  Rng rng_;
  std::optional<Micros> opened_at_;
  bool has_picked_ = false;
};

}  // namespace crosstown::city::sim
