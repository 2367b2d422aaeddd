#include "pipeline/performance.hpp"

#include "loadout/lua_script.hpp"

namespace crosstown::pipeline {
namespace {

composer::Town town_of(const sim::MapSettings& map) {
  return {map.groups, {map.area().width, map.area().height}};
}

}  // namespace

Performance::Performance(Play& play, SampleRate rate, std::vector<score::Player*> players,
                         synth::Synth* synth)
    : play_(play),
      rate_(rate),
      players_(std::move(players)),
      synth_(synth),
      script_(play.scenario().script
                  ? loadout::load_script(*play.scenario().script, play.scenario().seed, play.warn())
                  : nullptr),
      composer_(play.scenario().music, town_of(play.scenario().game.map), play.scenario().seed, rate, *this,
                script_.get()),
      upcoming_(play.next()) {}

std::optional<Frames> Performance::next_block(Frames most) {
  const Micros time = rate_.time(synth::Synth::horizon(position_ + most) + Frames{1});
  for (; upcoming_ && upcoming_->time < time; upcoming_ = play_.next()) composer_.hear(*upcoming_);
  if (upcoming_) composer_.advance_to(time);
  const Frames length = summary() ? std::min(most, summary()->length - position_) : most;
  position_ += length;
  return length > Frames{} ? std::optional(length) : std::nullopt;
}

void Performance::play(const score::Cue& cue) {
  for (score::Player* player : players_) player->play(cue);
  if (synth_ != nullptr) synth_->play(cue);
}

}  // namespace crosstown::pipeline
