#include "render/played_score.hpp"

namespace crosstown::tools {

namespace {

void delay_cue(score::Cue& cue, Frames by) {
  cue.frame += by;
  if (auto* const clip = std::get_if<score::Clip>(&cue.what)) clip->course.delay(by);
}

}  // namespace

PlayedScore::PlayedScore(const Timeline& music, score::Layers layers)
    : music_(music),
      timeline_(music.tempo_at({}), music.rate(), music.bar_at({}).meter),
      layers_(std::move(layers)) {}

// It may begin in the middle of a bar, so the next bar line is marked.
void PlayedScore::begin_at(Frames frame) {
  const BeatTicks tick = music_.tick_at(frame);
  const Bar bar = music_.bar_at(tick);
  frames_held_ -= frame;
  beats_held_ -= tick;
  timeline_ = Timeline(music_.tempo_at(tick), music_.rate(), bar.meter);
  due_.emplace(Frames{}, Entry{{{}, {}, score::MeterChange{bar.meter}}});
  if (bar.start != tick) first_bar_line_ = bar.end();
}

// Only the last bar has a tempo of its own, so that its rounding does not grow with the pause.
void PlayedScore::stand_still(Frames at, Frames length) {
  const BeatTicks start = music_.tick_at(at) + beats_held_;
  const BeatTicks bar = music_.bar_at(music_.tick_at(at)).meter.length();
  const Tempo tempo = timeline_.tempo_at(start);
  const std::int64_t bars =
      std::max<std::int64_t>(1, nearest_whole(ratio(length, timeline_.frames_in(bar, start))));
  const Frames last_bar = length - timeline_.frames_in(bar * (bars - 1), start);
  const Tempo stretched = bpm(in_beats(bar) / ratio(last_bar, timeline_.rate().frames(one_minute)));
  const Frames end = at + frames_held_ + length;
  for (const score::Cue& cue :
       {score::Cue{start, end - length, score::Standstill{length}},
        score::Cue{start + bar * (bars - 1), end - last_bar, score::TempoChange{stretched}},
        score::Cue{start + bar * bars, end, score::TempoChange{tempo}}})
    due_.emplace(cue.frame, Entry{cue});
  frames_held_ += length;
  beats_held_ += bar * bars;
}

void PlayedScore::add_sound(Frames at, std::vector<score::Cue> cues,
                            const std::shared_ptr<const scenario::Scenario>& owner) {
  const int first_id = next_id_;
  const auto take_in = [&](auto& what) {
    if constexpr (requires { what.id; }) next_id_ = std::max(next_id_, (what.id.value += first_id) + 1);
    if constexpr (requires { what.layer; }) what.layer = &score::welcome(layers_, *what.layer);
    if constexpr (requires { what.grid; }) what.grid.reset();
  };
  for (score::Cue& cue : cues) {
    std::visit(take_in, cue.what);
    delay_cue(cue, at);
    due_.emplace(cue.frame, Entry{cue, owner});
  }
}

void PlayedScore::write_before(Frames music, Frames output) {
  if (first_bar_line_ && music_.frame_at(*first_bar_line_) < music) {
    const BeatTicks tick = *std::exchange(first_bar_line_, {});
    music_cues_.insert(
        std::ranges::find_if(music_cues_, [&](const score::Cue& cue) { return cue.beat >= tick; }),
        {tick, music_.frame_at(tick), score::MeterChange{music_.bar_at(tick).meter}});
  }
  for (; !music_cues_.empty() && music_cues_.front().frame < music; music_cues_.pop_front()) {
    score::Cue& cue = music_cues_.front();
    cue.beat += beats_held_;
    delay_cue(cue, frames_held_);
    if (cue.frame < Frames{} &&
        (std::holds_alternative<score::Note>(cue.what) || std::holds_alternative<score::Release>(cue.what)))
      continue;
    cue.beat = std::max(cue.beat, BeatTicks{});
    cue.frame = std::max(cue.frame, Frames{});
    due_.emplace(cue.frame, Entry{cue});
  }
  for (; !due_.empty() && due_.begin()->first < output; due_.erase(due_.begin())) {
    score::Cue& cue = due_.begin()->second.cue;
    if (due_.begin()->second.owner) cue.beat = timeline_.tick_at(cue.frame);
    if (const auto* change = std::get_if<score::TempoChange>(&cue.what))
      timeline_.change_tempo(cue.beat, change->tempo);
    for (score::CueSink* sink : sinks_) sink->play(cue);
  }
}

}  // namespace crosstown::tools
