// What events are made of.
//
// Each event lists its own fields, with a sentence of help, and the reader and the writer work from that
// list. A field with a Bounds must lie within it; an optional field keeps its default when a log leaves it
// out.
#pragma once

#include <string_view>

#include "core/declaration.hpp"
#include "core/limits.hpp"
#include "core/names.hpp"
#include "core/random.hpp"
#include "core/types.hpp"

namespace crosstown::events {

using HouseId = Id<struct HouseKind>;
using TrainId = Id<struct TrainKind>;
using DestinationId = Id<struct DestinationKind>;

/// Logs give distances in tiles.
using MilliTiles = Count<struct MilliTileUnit>;
inline constexpr MilliTiles one_tile{1000};

inline void read(const Field& field, MilliTiles& distance, Range range) {
  double tiles = 0;
  read(field, tiles, range);
  distance = scaled(one_tile, tiles);
}

inline void describe(MilliTiles distance, Declaration& key) { describe(ratio(distance, one_tile), key); }

/// The centre of the top left tile is (0, 0), and y grows downward.
struct Point {
  MilliTiles x;
  MilliTiles y;
};

struct Bounds {
  int low;
  int high;
};

inline constexpr int hours_per_day = 24;
inline constexpr int days_per_week = 7;
inline constexpr Bounds group_bounds{0, limits::groups - 1};

void position_fields(auto& point, auto& field) {
  field.required("x", point.x, "The column, in tiles from the centre of the top left one.");
  field.required("y", point.y, "The row, in tiles. It grows downward.");
}

void stretch_fields(auto& self, auto& field) {
  position_fields(self.from, field);
  field.required("to_x", self.to.x, "The column of the far end.");
  field.required("to_y", self.to.y, "The row of the far end.");
}

}  // namespace crosstown::events
