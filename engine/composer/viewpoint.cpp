#include "composer/viewpoint.hpp"

#include <algorithm>
#include <cmath>

namespace crosstown::composer {

using events::one_tile;

Viewpoint::Viewpoint(events::Map map)
    : camera_{{one_tile * (map.width - 1) / 2, one_tile * (map.height - 1) / 2},
              one_tile * map.width,
              one_tile * map.height} {}

Viewpoint::Viewpoint(const events::Camera& camera) : camera_(camera) {}

// Nothing is panned hard to one side, which is tiring on headphones.
Placement Viewpoint::place(events::Point point) const {
  constexpr double widest_pan = 0.8;
  const double across = 2 * ratio(point.x - camera_.centre.x, camera_.width);
  const double down = 2 * ratio(point.y - camera_.centre.y, camera_.height);
  const double off_screen = std::max({std::abs(across), std::abs(down), 1.0}) - 1;
  return {widest_pan * std::clamp(across, -1.0, 1.0), 1 / (1 + 4 * off_screen * off_screen)};
}

double Viewpoint::remoteness(events::Point point) const {
  const double across = 2 * ratio(point.x - camera_.centre.x, camera_.width);
  const double down = 2 * ratio(point.y - camera_.centre.y, camera_.width);
  return across * across + down * down;
}

}  // namespace crosstown::composer
