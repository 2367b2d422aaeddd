#include "runtime/runtime.hpp"

#include "script/lua_script.hpp"

namespace crosstown::runtime {
namespace {

composer::Town town_of(const sim::MapSettings& map) {
  return {map.groups, {map.area().width, map.area().height}};
}

}  // namespace

Runtime::Runtime(const scenario::Scenario& scenario, events::EventSource& events, const Options& options)
    : events_(events),
      most_events_(options.most_events),
      script_(scenario.script ? script::load_script(*scenario.script, scenario.seed, options.messages.print)
                              : nullptr),
      composer_(scenario, scenario.sounds, town_of(scenario.game.map), scenario.seed, options.rate, *this,
                script_.get()) {
  if (!options.audio) return;
  synth::Setup setup{scenario.mix, scenario.music.tempo, options.rate, options.audio->has_stems};
  setup.mix.gain += options.audio->gain;
  renderer_.emplace(setup, options.audio->runner);
  for (const auto& sound : scenario.sounds.own())
    renderer_->palette().load(sound.get(), options.messages.warn);
}

void Runtime::start() {
  if (!std::exchange(has_started_, true)) composer_.start();
}

void Runtime::compose_until(Frames end) {
  start();
  const Micros until = timeline().rate().time(synth::Synth::horizon(end) + Frames{1});
  const Micros from = time_.exchange(until);
  for (std::int64_t heard = 0; heard < most_events_ && !summary(); ++heard) {
    if (!upcoming_) upcoming_ = events_.next();
    if (!upcoming_ || upcoming_->time >= until) break;
    if (upcoming_->time < from) ++late_events_;
    upcoming_->time = std::max(upcoming_->time, from);
    composer_.hear(*upcoming_);
    upcoming_.reset();
  }
  if (!summary()) composer_.advance_to(until);
}

std::optional<Frames> Runtime::compose_block(Frames most) {
  compose_until(position_ + most);
  const Frames length = summary() ? std::min(most, summary()->length - position_) : most;
  position_ += length;
  return length > Frames{} ? std::optional(length) : std::nullopt;
}

void Runtime::play(const score::Cue& cue) {
  for (score::CueSink* sink : sinks_) sink->play(cue);
  if (renderer_) renderer_->play(cue);
}

}  // namespace crosstown::runtime
