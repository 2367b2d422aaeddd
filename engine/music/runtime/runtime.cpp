#include "runtime/runtime.hpp"

#include "script/lua_script.hpp"

namespace crosstown::runtime {
namespace {

composer::Town town_of(const sim::MapSettings& map) {
  return {map.groups, {map.area().width, map.area().height}};
}

}  // namespace

Runtime::Runtime(const scenario::Scenario& scenario, events::EventSource& events, const Options& options)
    : scenario_(scenario),
      events_(events),
      warn_(options.messages.warn),
      most_events_(options.most_events),
      script_(scenario.script ? script::load_script(*scenario.script, scenario.seed, options.messages.print)
                              : nullptr),
      composer_(scenario, town_of(scenario.game.map), scenario.seed, options.rate, *this, script_.get()) {
  if (!options.audio) return;
  synth::Setup setup{options.audio->mix != nullptr ? *options.audio->mix : scenario.mix,
                     scenario.music.tempo,
                     options.rate,
                     options.audio->has_stems,
                     options.audio->gain,
                     !scenario.sections.empty() || !scenario.followers.empty() || scenario.edition >= 2};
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
    warn_of_strangers(*upcoming_);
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

// One log may serve several scores, so a name that this one lacks is no error.
void Runtime::warn_of_strangers(const events::Event& event) {
  constexpr std::size_t most_warnings = 100;
  const auto look_up = [&](std::string_view kind, const std::string& name, const auto& rows) {
    const std::vector<std::string_view> known = names_in(rows);
    if (find_name(name, known) || strangers_.size() == most_warnings ||
        !strangers_.emplace(kind, name).second)
      return;
    warn_(fmt::format("line {} of the events is skipped: {}", event.line,
                      known.empty() ? fmt::format("the scenario has no {} {}", kind, in_quotes(name))
                                    : unknown_name(kind, name, known)));
  };
  match(
      event.what,
      [&](const events::Parameter& what) { look_up("parameter", what.name, scenario_.parameters.rows); },
      [&](const events::SectionCall& what) { look_up("section", what.name, scenario_.sections); },
      [&](const events::Signal& what) {
        if (!script_) look_up("signal", what.name, scenario_.signals);
      });
}

void Runtime::play(const score::Cue& cue) {
  for (score::CueSink* sink : sinks_) sink->play(cue);
  if (insert_ != nullptr) return insert_->play(cue);
  if (renderer_) renderer_->play(cue);
}

}  // namespace crosstown::runtime
