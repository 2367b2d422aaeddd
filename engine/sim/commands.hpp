// The only ways to change the map. Growth and the player both act through them.
#pragma once

#include <variant>

#include "sim/buildings.hpp"

namespace crosstown::sim {

struct Build {
  Site site;
};

/// One piece, between tiles that share a side.
struct DrawRoad {
  Tile from;
  Tile to;
};

using Command = std::variant<Build, DrawRoad>;

/// Why a command cannot be carried out. Empty if it was.
using Refusal = std::optional<std::string_view>;

}  // namespace crosstown::sim
