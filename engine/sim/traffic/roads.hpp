// The road network.
//
// Glossary: a *node* is a tile that roads meet at. A *lane* runs one way between two nodes, and holds a queue
// of cars. A lane starts at the stop line before its first node, so its first stretch lies in that node's
// *box*, which cars on crossing paths cannot share. A *junction* is a node where three or more streets meet.
#pragma once

#include "sim/grid.hpp"

namespace crosstown::sim {

using LaneId = Id<struct LaneTag>;
using Route = std::vector<LaneId>;

/// From one car's nose to the next one's, in a queue.
inline constexpr MilliTiles car_spacing{400};
inline constexpr MilliTiles stop_line_to_centre{300};
inline constexpr MilliTiles box_length{500};

enum class LaneKind { street, driveway };

struct Lane {
  Tile from;
  Tile to;
  LaneKind kind = LaneKind::street;
  MilliTiles length = one_tile;
  /// Where it meets the boxes of `from` and `to`, counted clockwise around each.
  int start_port = 0;
  int end_port = 0;
  /// As many as can wait without blocking the box.
  int capacity = 0;

  CarId head;
  CarId tail;
  /// The car that left last, until it is out of the next box.
  CarId leaving;
  /// The cars on it, and those cleared to enter.
  int load = 0;

  bool is_full() const { return load >= capacity; }
};

struct Node {
  std::vector<LaneId> exits;
  int streets = 0;

  bool is_junction() const { return streets >= 3; }
};

class Roads {
 public:
  explicit Roads(Area map) : nodes_(map) {}

  /// Lays a lane each way between tiles that share a side.
  void join(Tile a, Tile b, LaneKind kind);
  LaneId lane_between(Tile from, Tile to) const;

  Lane& operator[](LaneId id) { return lanes_[id]; }
  const Lane& operator[](LaneId id) const { return lanes_[id]; }
  const Node& operator[](Tile tile) const { return nodes_[tile]; }
  const Table<LaneId, Lane>& lanes() const { return lanes_; }

 private:
  void add_lane(Tile from, Tile to, LaneKind kind);

  Grid<Node> nodes_;
  Table<LaneId, Lane> lanes_;
};

}  // namespace crosstown::sim
