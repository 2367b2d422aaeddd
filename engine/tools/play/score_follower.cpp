#include "play/score_follower.hpp"

#include <algorithm>

#include "core/types.hpp"

namespace crosstown::tools {

void ScoreFollower::play(const score::Cue& cue) {
  // A long skip composes a great many of these.
  if (std::holds_alternative<score::Note>(cue.what) || std::holds_alternative<score::Ramp>(cue.what) ||
      std::holds_alternative<score::Control>(cue.what) ||
      std::holds_alternative<score::ClipsAhead>(cue.what) || std::holds_alternative<score::Release>(cue.what))
    return;
  const std::scoped_lock lock(mutex_);
  coming_.push_back(cue);
}

const Whereabouts& ScoreFollower::at(Frames frame) {
  frame_ = std::max(frame_, frame);
  now_.arrivals.clear();
  {
    const std::scoped_lock lock(mutex_);
    for (; !coming_.empty() && coming_.front().frame <= frame_; coming_.pop_front()) take(coming_.front());
  }
  const BeatTicks tick = timeline_.tick_at(frame_);
  now_.time = timeline_.rate().time(frame_);
  now_.bar = timeline_.bar_at(tick);
  now_.beat = 1 + static_cast<int>(in_beats(tick - now_.bar.start));
  now_.tempo = timeline_.tempo_at(tick);
  return now_;
}

void ScoreFollower::take(const score::Cue& cue) {
  match(
      cue.what, [&](const score::TempoChange& change) { timeline_.change_tempo(cue.beat, change.tempo); },
      [&](const score::MeterChange& change) { timeline_.change_meter(cue.beat, change.meter); },
      [&](const score::HarmonyChange& change) {
        now_.chord = change.chord ? change.chord->symbol : change.scale_name();
      },
      [&](const score::SectionChange& change) { now_.section = change.name; },
      [&](const score::Remark& remark) {
        if (const auto* report = score::annotation_of<city::Report>(remark)) now_.city = *report;
      },
      [&](const score::ParameterChange& change) { now_.parameters[change.name] = change.value; },
      [&](const score::ScenarioChange& change) {
        now_.section.clear();
        now_.arrivals.emplace_back(change.name, timeline_.bar_at(cue.beat).number);
      });
}

}  // namespace crosstown::tools
