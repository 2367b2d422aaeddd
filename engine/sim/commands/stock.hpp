// The road tiles and upgrades that the player holds, and what each command costs.
#pragma once

#include "sim/commands/commands.hpp"

namespace crosstown::sim {

struct Stock {
  std::int64_t roads = 0;
  PerEnum<events::UpgradeKind, int> upgrades;

  void add(const Stock& other, int times = 1);
  bool covers(const Stock& price) const;
};

Stock price_of(const City& city, const Command& command);

}  // namespace crosstown::sim
