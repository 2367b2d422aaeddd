// A* over tiles, for both the routes of cars and the player's new roads. It reuses its memory between
// searches.
//
//   search.start(from, goal, least_cost_per_step);
//   while (const auto tile = search.next()) { ... search.reach(neighbour, cost_of_step, how) ... }
#pragma once

#include <algorithm>
#include <optional>

#include "city/settings/grid.hpp"

namespace crosstown::city::sim {

/// A `Step` says how a tile was reached.
template <class Step>
class PathSearch {
 public:
  explicit PathSearch(Area map) : visits_(map) {}

  void start(Tile from, Tile goal, int cost_per_step) {
    ++search_;
    goal_ = goal;
    cost_per_step_ = cost_per_step;
    shortcut_.reset();
    frontier_.clear();
    cost_here_ = 0;
    reach(from, 0, {});
  }

  /// Tells the search that the goal is only `onward` from `entrance`.
  void expect_shortcut(Tile entrance, int onward) { shortcut_ = {entrance, onward}; }

  /// The most promising tile not yet taken. Empty when there is no way to the goal.
  std::optional<Tile> next() {
    while (!frontier_.empty()) {
      std::ranges::pop_heap(frontier_, std::greater{});
      const Tile tile = tile_of(frontier_.back());
      frontier_.pop_back();
      Visit& visit = visits_[tile];
      if (std::exchange(visit.taken, true)) continue;
      cost_here_ = visit.cost;
      return tile;
    }
    return std::nullopt;
  }

  /// Offers a step from the tile last taken.
  void reach(Tile tile, int step_cost, Step step) {
    Visit& visit = visits_[tile];
    const int cost = cost_here_ + step_cost;
    if (visit.search == search_ && (visit.taken || visit.cost <= cost)) return;
    visit = {search_, cost, step, false};
    frontier_.push_back(rank(tile, cost));
    std::ranges::push_heap(frontier_, std::greater{});
  }

  bool is_taken(Tile tile) const { return visits_[tile].search == search_ && visits_[tile].taken; }
  Step step_to(Tile tile) const { return visits_[tile].step; }

 private:
  struct Visit {
    std::uint32_t search = 0;
    int cost = 0;
    Step step{};
    bool taken = false;
  };

  /// Estimated cost, then steps left, then the tile: a total order, so every heap gives the same path.
  std::uint64_t rank(Tile tile, int cost) const {
    const int left = steps_between(tile, goal_);
    int estimate = left * cost_per_step_;
    if (shortcut_)
      estimate =
          std::min(estimate, steps_between(tile, shortcut_->first) * cost_per_step_ + shortcut_->second);
    return static_cast<std::uint64_t>(cost + estimate) << 32 | left << 16 | tile.y << 8 | tile.x;
  }
  static Tile tile_of(std::uint64_t rank) {
    return {static_cast<int>(rank & 255), static_cast<int>(rank >> 8 & 255)};
  }
  static_assert(limits::map_side <= 256);

  Grid<Visit> visits_;
  std::vector<std::uint64_t> frontier_;
  std::uint32_t search_ = 0;
  Tile goal_;
  std::optional<std::pair<Tile, int>> shortcut_;
  int cost_per_step_ = 0;
  int cost_here_ = 0;
};

}  // namespace crosstown::city::sim
