// What the city's events have in common.
#pragma once

#include "core/declaration.hpp"
#include "events/event.hpp"

namespace crosstown::events {

using HouseId = Id<struct HouseKind>;
using DestinationId = Id<struct DestinationKind>;
using CarId = Id<struct CarKind>;
using TrainId = Id<struct TrainKind>;

constexpr int id_table(HouseId /*kind*/) { return 0; }
constexpr int id_table(DestinationId /*kind*/) { return 1; }
constexpr int id_table(CarId /*kind*/) { return 2; }
constexpr int id_table(TrainId /*kind*/) { return 3; }

inline constexpr int most_cars = 20'000;
inline constexpr int hours_per_day = 24;
inline constexpr int days_per_week = 7;
inline constexpr Bounds group_bounds{0, limits::groups - 1};

inline void position_fields(Point& point, FieldVisitor& field) {
  field.required("x", point.x, "The column, in tiles from the centre of the top left one.");
  field.required("y", point.y, "The row, in tiles. It grows downward.");
}

void stretch_fields(auto& self, FieldVisitor& field) {
  position_fields(self.from, field);
  field.required("to_x", self.to.x, "The column of the far end.");
  field.required("to_y", self.to.y, "The row of the far end.");
}

inline void read(const Field& field, MilliTiles& distance, Range range) {
  double tiles = 0;
  read(field, tiles, range);
  distance = scaled(one_tile, tiles);
}

inline void describe(MilliTiles distance, Declaration& key) { describe(ratio(distance, one_tile), key); }

}  // namespace crosstown::events
