// What the player means to do next.
#pragma once

#include <deque>

#include "city/sim/commands/commands.hpp"

namespace crosstown::city::sim {

struct Move {
  Command command;
  /// The listening time until the next move.
  Micros takes;
};

using Plan = std::deque<Move>;

}  // namespace crosstown::city::sim
