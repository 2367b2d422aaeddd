#include "composer/controllers.hpp"

#include <set>

namespace crosstown::composer {

namespace {

std::optional<double> value_among(const std::map<theory::Controller, double>& values,
                                  theory::Controller which) {
  const auto found = values.find(which);
  return found != values.end() ? std::optional(found->second) : std::nullopt;
}

void put_among(std::map<theory::Controller, double>& values, theory::Controller which,
               std::optional<double> value) {
  if (value) values[which] = *value;
  else values.erase(which);
}

}  // namespace

Controllers::Player& Controllers::player_of(const score::Layer& layer, int part) {
  const auto [found, is_new] = players_.try_emplace({layer.index, part}, Player{&layer, part});
  if (is_new) tell_all(found->second, {});
  return found->second;
}

void Controllers::welcome(const score::Layer& layer, int part) {
  if (!settings_.layers.at(layer).common.controls.values.empty()) player_of(layer, part);
}

void Controllers::move(const score::Control& control) {
  Player& player = player_of(*control.layer, control.part);
  put_among(player.moved, control.controller, control.value);
  tell(player, control.controller, control.glide, control.spares_tails);
}

void Controllers::swell(const score::Layer& layer, double factor, Frames glide) {
  if (factor == 1 && !players_.contains({layer.index, 0})) return;
  Player& player = player_of(layer, 0);
  player.swell = factor;
  tell(player, theory::controller::expression, glide, true);
}

void Controllers::follow_keys(Frames glide) {
  for (auto& entry : players_) tell_all(entry.second, glide);
  for (const LayerSettings& layer : settings_.layers) {
    const auto first = players_.lower_bound({layer.row->index, 0});
    if (first == players_.end() || first->second.layer != layer.row.get()) welcome(*layer.row, 0);
  }
}

bool Controllers::is_down(const score::Layer& layer, int part, theory::Controller pedal) const {
  const auto found = players_.find({layer.index, part});
  return found != players_.end() && value_among(found->second.told, pedal) >= theory::half_way;
}

void Controllers::close() {
  is_closed_ = true;
  for (auto& entry : players_) {
    entry.second.moved.erase(theory::controller::bend);
    tell_all(entry.second, {}, true);
  }
}

void Controllers::undo(const Controllers& before) {
  for (const auto& [seat, player] : before.players_) {
    for (const auto& told : player.told)
      announce_({.layer = player.layer, .part = player.part, .controller = told.first, .spares_tails = true});
  }
}

void Controllers::keep(State& state) {
  std::vector<Player> players = mapped(players_, [](const auto& entry) { return entry.second; });
  state.whole(players);
  if (!state.loads()) return;
  players_.clear();
  for (const Player& player : players) players_[{player.layer->index, player.part}] = player;
}

void Controllers::resume() {
  for (const auto& [seat, player] : players_) {
    for (const auto& [which, value] : player.told)
      announce_({.layer = player.layer, .part = player.part, .controller = which, .value = value});
  }
}

std::optional<double> Controllers::value_of(const Player& player, theory::Controller which) const {
  if (is_closed_ && score::Control{.controller = which}.is_pedal()) return std::nullopt;
  const std::optional<double> value =
      value_among(keyed(player).contains(which) ? keyed(player) : player.moved, which);
  if (which != theory::controller::expression || player.swell == 1) return value;
  return player.swell * value.value_or(theory::fully_on);
}

void Controllers::tell(Player& player, theory::Controller which, Frames glide, bool spares_tails) {
  const std::optional<double> value = value_of(player, which);
  if (value == value_among(player.told, which)) return;
  put_among(player.told, which, value);
  announce_({player.layer, player.part, which, value, glide, spares_tails,
             settings_.layers.at(*player.layer).traits().sound});
}

void Controllers::tell_all(Player& player, Frames glide, bool spares_tails) {
  std::set<theory::Controller> all;
  for (const Values* values : {&keyed(player), &std::as_const(player.told)}) {
    for (const auto& entry : *values) all.insert(entry.first);
  }
  for (const theory::Controller which : all) tell(player, which, glide, spares_tails);
}

}  // namespace crosstown::composer
