#include "sim/land.hpp"

namespace crosstown::sim {

// Nothing is cut off if the open sides of the tile are still joined through the tiles around it.
bool Land::would_wall_off(Tile tile) const {
  const auto is_open = [&](std::size_t index) {
    return can_take_road(tile + compass[index % compass.size()]);
  };
  int stretches = 0;
  for (std::size_t side = 0; side < compass.size(); side += 2) {
    if (is_open(side) && !(is_open(side + 1) && is_open(side + 2))) ++stretches;
  }
  return stretches > 1;
}

}  // namespace crosstown::sim
