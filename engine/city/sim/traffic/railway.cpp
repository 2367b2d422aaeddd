#include "city/sim/traffic/railway.hpp"

namespace crosstown::city::sim {
namespace {

using events::TrainState;

constexpr MilliTiles train_acceleration{1};
constexpr MilliTiles train_braking{2};
/// Barriers come down this many tiles before a train could need to brake for them.
constexpr int warning_tiles = 2;

int place_of(MilliTiles along) { return static_cast<int>(along / one_tile); }

}  // namespace

Railway::Railway(const TrainSettings& settings, Lineside lineside, int row, Seed seed)
    : settings_(settings),
      lineside_(lineside),
      row_(row),
      width_(lineside.land.map().width),
      rng_(seed, "railway", row),
      wait_(draw_wait()) {}

SimTicks Railway::draw_wait() { return rng_.between(settings_.every * 2 / 3, settings_.every * 4 / 3); }

void Railway::send_train() {
  eastbound_ = !eastbound_;
  state_ = TrainState::cruising;
  along_ = one_tile * -warning_tiles;
  per_tick_ = top_speed();
  wait_ = {};
  for (int place = width_ - 1; place >= 0; --place) {
    if (lineside_.land.ground_at(tile_at(place)) == Ground::station) stations_.push_back(place);
  }
  report();
}

void Railway::tick() {
  constexpr SimTicks report_every{10};
  const bool must_wait = wait_ > SimTicks{};
  if (must_wait) wait_ -= SimTicks{1};
  if (!is_running()) {
    if (!must_wait && settings_.every > SimTicks{}) send_train();
    return;
  }
  const TrainState before = state_;
  if (!must_wait) move();
  work_barriers();
  since_report_ += SimTicks{1};
  if (state_ != before || (since_report_ >= report_every && state_ != TrainState::stopped)) report();
}

MilliTiles Railway::next_stop() const {
  return one_tile * (stations_.empty() ? 4 * width_ + 64 : stations_.back());
}

// A car that was let in before the barrier fell is still owed its way out.
MilliTiles Railway::room_ahead() const {
  MilliTiles room = next_stop() - along_;
  for (const Tile tile : closed_) {
    const MilliTiles edge = one_tile * (eastbound_ ? tile.x : width_ - 1 - tile.x) - one_tile / 2;
    if (edge >= along_ && !lineside_.traffic.boxes()[tile].inside.empty())
      room = std::min(room, edge - along_);
  }
  return room;
}

void Railway::move() {
  const MilliTiles room = room_ahead();
  const MilliTiles safe{std::min(room.count, whole_root(2 * train_braking.count * room.count))};
  const MilliTiles wish = std::min(per_tick_ + train_acceleration, top_speed());
  per_tick_ = std::min(wish, safe);
  along_ += per_tick_;
  if (safe < wish) {
    state_ = per_tick_ == MilliTiles{} ? TrainState::stopped : TrainState::braking;
  } else {
    state_ = per_tick_ == top_speed() ? TrainState::cruising : TrainState::speeding_up;
  }
  if (state_ == TrainState::stopped && along_ == next_stop()) {
    stations_.pop_back();
    wait_ = settings_.stop;
  }
  if (along_ - settings_.length > one_tile * width_) {
    state_ = TrainState::gone;
    wait_ = draw_wait();
  }
}

void Railway::work_barriers() {
  const MilliTiles braking_distance = per_tick_ * per_tick_.count / (2 * train_braking.count);
  const int first = std::max(0, place_of(along_ - settings_.length + one_tile / 2));
  const int last =
      std::min({width_ - 1, place_of(along_ + braking_distance) + warning_tiles, place_of(next_stop())});
  std::vector<Tile> closing;
  for (int place = first; place <= last; ++place) {
    if (lineside_.land.use_of(tile_at(place)) == Use::road) closing.push_back(tile_at(place));
  }
  for (const Tile tile : closed_) set_barrier(tile, std::ranges::count(closing, tile) > 0);
  for (const Tile tile : closing) set_barrier(tile, true);
  closed_ = std::move(closing);
}

void Railway::set_barrier(Tile tile, bool down) {
  if (std::exchange(lineside_.roads[tile].barrier_down, down) == down) return;
  lineside_.traffic.wake_box(tile);
  lineside_.journal.emplace_back(events::LevelCrossing{centre_of(tile), down});
}

void Railway::report() {
  since_report_ = {};
  const events::Point at{eastbound_ ? along_ : one_tile * (width_ - 1) - along_, one_tile * row_};
  lineside_.journal.emplace_back(events::Train{{row_}, state_, at, per_tick_ * one_game_second.count});
}

}  // namespace crosstown::city::sim
