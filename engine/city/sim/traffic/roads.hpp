// The road network.
//
// Glossary: a *node* is a tile that roads meet at. A *lane* runs one way between two nodes, and holds a queue
// of cars. A lane starts at the stop line before its first node, so its first stretch lies in that node's
// *box*, which cars on crossing paths cannot share. A *junction* is a node where three or more streets meet.
// A *closing* lane takes no new routes, and is *gone* when the cars that were routed over it have passed.
#pragma once

#include <absl/container/inlined_vector.h>

#include "city/settings/grid.hpp"

namespace crosstown::city::sim {

using events::Axis;
using LaneId = Id<struct LaneTag>;
using Route = std::vector<LaneId>;

/// From one car's nose to the next one's, in a queue.
inline constexpr MilliTiles car_spacing{400};
inline constexpr MilliTiles stop_line_to_centre{300};
inline constexpr MilliTiles box_length{500};

/// An arc is a quarter of a roundabout, and has no lane back.
enum class LaneKind : std::uint8_t { street, driveway, arc, motorway };
enum class LaneStatus : std::uint8_t { open, closing, gone };

/// One cache line, since a large city is bound by memory.
struct alignas(64) Lane {
  Tile from;
  Tile to;
  LaneKind kind = LaneKind::street;
  LaneStatus status = LaneStatus::gone;
  MilliTiles length = one_tile;
  /// Where it meets the boxes of `from` and `to`, counted clockwise around each.
  int start_port = 0;
  int end_port = 0;
  /// As many as can wait without blocking the box.
  int capacity = 0;

  events::CarId head;
  events::CarId tail;
  /// The car that left last, until it is out of the next box.
  events::CarId leaving;
  /// The cars on it, and those cleared to enter.
  int load = 0;
  /// The routes that have yet to leave it.
  int bookings = 0;

  bool is_full() const { return load >= capacity; }
  bool is_open() const { return status == LaneStatus::open; }
  Axis axis() const {
    return std::abs(to.x - from.x) >= std::abs(to.y - from.y) ? Axis::east_west : Axis::north_south;
  }
};

enum class Control : std::uint8_t { none, light, roundabout };

struct alignas(32) Node {
  /// Of any status.
  absl::InlinedVector<LaneId, 4> exits;
  int streets = 0;
  Control control = Control::none;
  Axis green = Axis::east_west;
  bool barrier_down = false;

  bool is_junction() const { return streets >= 3 || control != Control::none; }
  /// Where nothing orders the traffic, drivers slow down to look.
  bool is_give_way() const { return streets >= 3 && control == Control::none; }
  bool signals_stop(const Lane& approach) const {
    return barrier_down || (control == Control::light && approach.axis() != green);
  }
};

class Roads {
 public:
  explicit Roads(Area map) : nodes_(map) {}

  /// Opens a lane each way.
  void join(Tile a, Tile b, LaneKind kind);
  /// Opens the arcs through the four sides of `centre`, anticlockwise.
  void add_roundabout(Tile centre);
  /// Sets both lanes of a street.
  void set_status(Tile a, Tile b, LaneStatus status);
  void book(const Route& route);

  /// Of any status.
  LaneId find_lane(Tile from, Tile to) const;
  /// Only an open one.
  LaneId lane_between(Tile from, Tile to) const;
  /// Counts the lanes out of a tile that are not gone.
  int exits_of_kind(Tile tile, LaneKind kind) const;

  Lane& operator[](LaneId id) { return lanes_[id]; }
  const Lane& operator[](LaneId id) const { return lanes_[id]; }
  Node& operator[](Tile tile) { return nodes_[tile]; }
  const Node& operator[](Tile tile) const { return nodes_[tile]; }
  const Table<LaneId, Lane>& lanes() const { return lanes_; }
  const std::vector<LaneId>& motorways() const { return motorways_; }

 private:
  void open_lane(Tile from, Tile to, LaneKind kind);
  LaneId add_lane(Tile from, Tile to, LaneKind kind);
  void set_status(Lane& lane, LaneStatus status);

  Grid<Node> nodes_;
  /// A lane that is gone keeps its place, to be opened again, so ids stay valid and their number bounded.
  Table<LaneId, Lane> lanes_;
  std::vector<LaneId> motorways_;
};

}  // namespace crosstown::city::sim
