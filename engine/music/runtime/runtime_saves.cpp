// How a runtime is saved, and goes on from a save.
#include <fmt/format.h>

#include "runtime/runtime.hpp"
#include "runtime/save.hpp"

namespace crosstown::runtime {

namespace {

/// Where a cue that says how things stand belongs. Most must be in force through the run-up.
Frames place_of(const score::Cue& cue, Frames start, Frames heard) {
  const auto* const control = std::get_if<score::Control>(&cue.what);
  if (std::holds_alternative<score::LayerFade>(cue.what) || (control != nullptr && control->is_pedal()))
    return heard;
  const auto is_standing = [](const auto& what) {
    using What = std::decay_t<decltype(what)>;
    return requires { what.move; }
    || std::is_same_v<What, score::Control> || std::is_same_v<What, score::Effects> ||
        std::is_same_v<What, score::ParameterChange> || std::is_same_v<What, score::ClipsAhead>;
  };
  return std::visit(is_standing, cue.what) ? start : cue.frame;
}

std::string news_of(const scenario::Scenario& scenario, const composer::ScoreContext& context) {
  const std::string lost = fmt::format("{}", fmt::join(context.lost, ", nor "));
  if (!context.is_patched) return fmt::format("the save could not keep {}", lost);
  return fmt::format("{} has changed since the save, so the music goes on as it is written now{}{}",
                     in_quotes(scenario.origin.generic_string()), lost.empty() ? "" : "; it could not keep ",
                     lost);
}

}  // namespace

// The network of chords and the pads look back further than a save does.
void Runtime::forget_before(Frames heard) {
  recent_->forget_old_ones(heard, timeline().rate(), performance().voices);
  composer_.forget_before(heard - timeline().rate().frames(one_minute * 5));
}

std::string Runtime::save(Frames heard, const Keep& more) {
  start();
  forget_before(heard);
  composer::ScoreContext context;
  context.rate = timeline().rate();
  context.folder = playing_->scenario->origin.parent_path();
  return save_state(context, [&](State& state) {
    std::optional<std::string> coming = coming_.loaded ? std::optional(coming_name_) : std::nullopt;
    std::uint64_t fingerprint = checksum(written_text(*playing_->scenario));
    state("heard time playing coming fingerprint", heard, time_.load(), playing_name_, coming, fingerprint);
    state.field("composer",
                [&](State& own) { composer_.save(own, heard - context.rate.frames(RecentCues::run_up)); });
    state.field("recent", *recent_);
    more(state);
  });
}

ScenarioCache::Taken Runtime::take_saved(std::string& name, StateContext& context) {
  try {
    if (!name.empty()) return take_scenario(name);
  } catch (const Error& fault) {
    context.lost.insert(
        fmt::format("{} ({})", Missing("scenario", std::exchange(name, {})).what(), fault.what()));
  }
  return {playing_, std::make_shared<synth::RoundRobins>()};
}

Frames Runtime::restore(std::string_view state, const Keep& more, const std::function<void(Frames)>& begin) {
  composer::ScoreContext context;
  context.rate = timeline().rate();
  const bool is_live = recent_.has_value();
  has_started_ = true;
  held_back_.emplace();
  Micros time;
  ScenarioCache::Taken playing;
  std::optional<std::string> coming_name;
  ScenarioCache::Taken coming;
  load_state(state, context, [&](State& saved) {
    std::uint64_t fingerprint = 0;
    saved("heard time playing coming fingerprint", position_, time, playing_name_, coming_name, fingerprint);
    if (position_ < Frames{} || position_ > context.rate.frames(events::longest_game))
      fail("its time is not valid");
    playing = take_saved(playing_name_, context);
    if (coming_name) coming = take_saved(*coming_name, context);
    const scenario::Scenario& scenario = *playing.loaded->scenario;
    context.folder = scenario.origin.parent_path();
    context.is_patched = checksum(written_text(scenario)) != fingerprint;
    saved.field("composer", [&](State& own) {
      composer_.restore(
          own, playing_name_.empty() ? std::nullopt : std::optional(score_of(scenario, playing_name_)),
          coming_name ? std::optional(score_of(*coming.loaded->scenario,
                                               coming_name->empty() ? opening_.file_stem : *coming_name))
                      : std::nullopt);
    });
    saved.field("recent", recent_.emplace());
    more(saved);
  });
  time_ = time;
  latest_ = (coming_name ? coming : playing).loaded->scenario.get();
  if (context.is_patched || !context.lost.empty())
    messages_.warn(news_of(*playing.loaded->scenario, context));

  const std::vector<score::Cue> cues = cues_that_resume(position_, context.is_patched);
  begin(position_);
  run_up(cues, playing);
  coming_ = coming;
  coming_name_ = coming_name.value_or(playing_name_);
  if (!is_live) recent_.reset();
  return position_;
}

void Runtime::run_up(std::span<const score::Cue> cues, const ScenarioCache::Taken& playing) {
  if (renderer_) renderer_->begin_at(cues.front().frame);
  coming_ = playing;
  coming_name_ = playing_name_;
  if (!playing_name_.empty())
    play({cues.front().beat, cues.front().frame, score::ScenarioChange{playing_name_}});
  for (const score::Cue& cue : cues) play(cue);
  if (renderer_) renderer_->run_up_to(position_);
}

std::vector<score::Cue> Runtime::cues_that_resume(Frames heard, bool is_patched) {
  const Frames start = std::max(Frames{}, heard - timeline().rate().frames(RecentCues::run_up));
  const BeatTicks first = timeline().tick_at(start);
  held_back_.emplace().push_back({first, start, score::TempoChange{timeline().tempo_at(first)}});
  for (const BeatTicks tick : timeline().changes_after(first))
    held_back_->push_back({tick, timeline().frame_at(tick), score::TempoChange{timeline().tempo_at(tick)}});
  composer_.resume(is_patched);
  std::vector<score::Cue> cues = *std::exchange(held_back_, {});
  const auto move = [&](score::Cue& cue, Frames frame) {
    if (std::exchange(cue.frame, frame) != frame) cue.beat = timeline().tick_at(frame);
  };
  for (score::Cue& cue : cues) move(cue, place_of(cue, start, heard));
  if (is_patched) recent_->put_in_section(performance().form().place().section);
  std::ranges::copy(std::exchange(*recent_, RecentCues()).cues_up_to(heard, timeline()),
                    std::back_inserter(cues));
  for (score::Cue& cue : cues) move(cue, std::max(start, cue.frame));
  std::ranges::stable_sort(cues, {}, &score::Cue::frame);
  return cues;
}

}  // namespace crosstown::runtime
