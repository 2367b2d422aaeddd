// Tiles, and a value for each tile of the map.
#pragma once

#include <array>
#include <cstdlib>
#include <vector>

#include "city/events/events.hpp"
#include "core/random.hpp"

namespace crosstown::city {

using events::MilliTiles;
using events::one_tile;

struct Tile {
  int x = 0;
  int y = 0;

  friend constexpr auto operator<=>(Tile, Tile) = default;
  friend constexpr Tile operator+(Tile a, Tile b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Tile operator-(Tile a, Tile b) { return {a.x - b.x, a.y - b.y}; }
};

/// Clockwise from north.
inline constexpr std::array<Tile, 4> sides{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
inline constexpr std::array<Tile, 8> compass{
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

inline int steps_between(Tile a, Tile b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

/// The square root, rounded down.
constexpr std::int64_t whole_root(std::int64_t square) {
  std::int64_t root = 0;
  for (std::int64_t bit = std::int64_t{1} << 30; bit > 0; bit /= 2) {
    if ((root + bit) * (root + bit) <= square) root += bit;
  }
  return root;
}

constexpr MilliTiles distance_between(Tile a, Tile b) {
  const Tile span = a - b;
  return {whole_root((span.x * span.x + span.y * span.y) * one_tile.count * one_tile.count)};
}

constexpr events::Point centre_of(Tile tile) { return {one_tile * tile.x, one_tile * tile.y}; }

struct Area {
  Tile corner;
  int width = 0;
  int height = 0;

  constexpr bool contains(Tile tile) const {
    return tile.x >= corner.x && tile.y >= corner.y && tile.x < corner.x + width &&
           tile.y < corner.y + height;
  }
  Tile any_tile(Rng& rng) const {
    return corner + Tile{rng.between(0, width - 1), rng.between(0, height - 1)};
  }

  void for_each_tile(auto visit) const {
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) visit(corner + Tile{x, y});
    }
  }

  friend constexpr bool operator==(Area, Area) = default;
};

template <class Cell>
class Grid {
 public:
  explicit Grid(Area map) : width_(map.width), cells_(map.width * map.height) {}

  Cell& operator[](Tile tile) { return cells_[tile.y * width_ + tile.x]; }
  const Cell& operator[](Tile tile) const { return cells_[tile.y * width_ + tile.x]; }

 private:
  int width_;
  std::vector<Cell> cells_;
};

}  // namespace crosstown::city
