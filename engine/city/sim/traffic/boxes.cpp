#include "city/sim/traffic/boxes.hpp"

#include <algorithm>
#include <utility>

namespace crosstown::city::sim {
namespace {

void remove_car(auto& crossings, events::CarId car) {
  const auto found = std::ranges::find(crossings, car, &Crossing::car);
  if (found != crossings.end()) crossings.erase(found);
}

}  // namespace

bool Boxes::ask(const Crossing& crossing) {
  Box& box = boxes_[roads_[crossing.to].from];
  if (has_way_out(crossing) && !must_give_way(box, crossing)) {
    admit(crossing);
    return true;
  }
  if (std::ranges::count(box.waiting, crossing.car, &Crossing::car) == 0) box.waiting.push_back(crossing);
  return false;
}

void Boxes::admit(const Crossing& crossing) {
  Box& box = boxes_[roads_[crossing.to].from];
  remove_car(box.waiting, crossing.car);
  box.inside.push_back(crossing);
  box.stream_length =
      std::exchange(box.streaming, crossing.from) == crossing.from ? box.stream_length + 1 : 1;
  ++roads_[crossing.to].load;
}

void Boxes::leave(Tile tile, events::CarId car) { remove_car(boxes_[tile].inside, car); }

// Each path is a chord of the box, and two chords cross when one has the other's ends on different sides.
bool Boxes::paths_cross(const Crossing& a, const Crossing& b) const {
  if (a.from == b.from) return false;
  if (a.to == b.to) return true;
  const auto is_within_a = [&](int port) {
    return (roads_[a.from].end_port < port) != (roads_[a.to].start_port < port);
  };
  return is_within_a(roads_[b.from].end_port) != is_within_a(roads_[b.to].start_port);
}

bool Boxes::must_give_way(const Box& box, const Crossing& crossing) const {
  for (const Crossing& other : box.inside) {
    if (paths_cross(other, crossing)) return true;
  }
  if (keeps_moving(box, crossing)) return false;
  for (const Crossing& earlier : box.waiting) {
    if (earlier.car == crossing.car) break;
    if (has_way_out(earlier) && paths_cross(earlier, crossing)) return true;
  }
  return false;
}

// On a roundabout a driver waits for a gap. So the ring has priority and a stream flows on, up to a point.
bool Boxes::keeps_moving(const Box& box, const Crossing& crossing) const {
  constexpr int longest_stream = 12;
  const Lane& approach = roads_[crossing.from];
  if (roads_[approach.to].control != Control::roundabout) return false;
  if (box.streaming != crossing.from) return approach.kind == LaneKind::arc;
  return box.stream_length < longest_stream && (approach.kind == LaneKind::arc || !box.inside.empty());
}

}  // namespace crosstown::city::sim
