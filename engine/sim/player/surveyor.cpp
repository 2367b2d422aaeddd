#include "sim/player/surveyor.hpp"

namespace crosstown::sim {
namespace {

constexpr int old_piece_cost = 10;
constexpr int new_piece_cost = 24;
constexpr int bend_cost = 4;

}  // namespace

std::deque<DrawRoad> Surveyor::plan(Tile from, Tile to) {
  search_.start(from, to, old_piece_cost);
  for (auto tile = search_.next(); tile != to; tile = search_.next()) {
    if (!tile) return {};
    for (const Tile side : sides) {
      if (city_.land.can_take_road(*tile + side))
        search_.reach(*tile + side, cost_of_step(*tile, *tile + side), *tile);
    }
  }
  std::deque<DrawRoad> pieces;
  for (Tile tile = to; tile != from; tile = search_.step_to(tile)) {
    if (!city_.roads.lane_between(search_.step_to(tile), tile))
      pieces.push_front({search_.step_to(tile), tile});
  }
  return pieces;
}

// A poor player misjudges each piece, so the roads wander.
int Surveyor::cost_of_step(Tile from, Tile to) {
  if (city_.roads.lane_between(from, to)) return old_piece_cost;
  const bool bends = to - from != from - search_.step_to(from);
  const int misjudged = rng_.chance(city_.settings.player.skill) ? 0 : rng_.between(0, 2 * new_piece_cost);
  return new_piece_cost + (bends ? bend_cost : 0) + misjudged;
}

}  // namespace crosstown::sim
