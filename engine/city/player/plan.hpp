// What the player means to do next.
#pragma once

#include <deque>

#include "city/commands/commands.hpp"

namespace crosstown::sim {

struct Move {
  Command command;
  /// The listening time until the next move.
  Micros takes;
};

using Plan = std::deque<Move>;

}  // namespace crosstown::sim
