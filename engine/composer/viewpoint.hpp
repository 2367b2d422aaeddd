// Where the listener stands: behind the game's camera.
#pragma once

#include "events/vocabulary.hpp"

namespace crosstown::composer {

struct Placement {
  double pan = 0;
  double gain = 1;
};

class Viewpoint {
 public:
  /// Sees the whole map.
  explicit Viewpoint(events::Map map);
  explicit Viewpoint(const events::Camera& camera);

  /// Full gain anywhere on the screen, and fading beyond its edges.
  Placement place(events::Point point) const;
  /// The square of the distance from the centre, where half the screen's width is 1.
  double remoteness(events::Point point) const;
  events::MilliTiles width() const { return camera_.width; }

 private:
  events::Camera camera_;
};

}  // namespace crosstown::composer
