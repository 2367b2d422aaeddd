// One rail line and its train, which crosses the map one way and later comes back.
#pragma once

#include "city/sim/map/land.hpp"
#include "city/sim/traffic/traffic.hpp"

namespace crosstown::city::sim {

/// What a train shares the map with.
struct Lineside {
  const Land& land;
  Roads& roads;
  Traffic& traffic;
  Journal& journal;
};

class Railway {
 public:
  Railway(const TrainSettings& settings, Lineside lineside, int row, Seed seed);

  int row() const { return row_; }
  bool is_running() const { return state_ != events::TrainState::gone; }
  void send_train();
  void tick();

 private:
  /// `place` counts tiles from the edge where the train entered.
  Tile tile_at(int place) const { return {eastbound_ ? place : width_ - 1 - place, row_}; }
  MilliTiles top_speed() const { return settings_.speed / one_game_second.count; }
  MilliTiles next_stop() const;
  MilliTiles room_ahead() const;
  void move();
  void work_barriers();
  void set_barrier(Tile tile, bool down);
  void report();
  SimTicks draw_wait();

  const TrainSettings& settings_;
  Lineside lineside_;
  int row_;
  int width_;
  Rng rng_;
  events::TrainState state_ = events::TrainState::gone;
  bool eastbound_ = false;
  /// Of the train's front, from the centre of the first tile.
  MilliTiles along_;
  MilliTiles per_tick_;
  /// The places of the stations still ahead, last first.
  std::vector<int> stations_;
  /// Until the next train, or until this one leaves its station.
  SimTicks wait_;
  SimTicks since_report_;
  std::vector<Tile> closed_;
};

}  // namespace crosstown::city::sim
