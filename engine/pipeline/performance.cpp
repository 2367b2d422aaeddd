#include "pipeline/performance.hpp"

namespace crosstown::pipeline {
namespace {

composer::Town town_of(const sim::MapSettings& map) {
  return {map.groups, {map.area().width, map.area().height}};
}

}  // namespace

Performance::Performance(Play& play, SampleRate rate, std::vector<score::Player*> players)
    : play_(play),
      rate_(rate),
      players_(std::move(players)),
      composer_(play.scenario().music, town_of(play.scenario().game.map), play.scenario().seed, rate, *this),
      upcoming_(play.next()) {}

void Performance::advance_to(Frames frame) {
  const Micros time = rate_.time(frame + Frames{1});
  for (; upcoming_ && upcoming_->time < time; upcoming_ = play_.next()) composer_.hear(*upcoming_);
  if (upcoming_) composer_.advance_to(time);
}

void Performance::play(const score::Cue& cue) {
  for (score::Player* player : players_) player->play(cue);
}

}  // namespace crosstown::pipeline
