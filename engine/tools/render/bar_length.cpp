#include "render/bar_length.hpp"

#include "conductor/conductor.hpp"
#include "core/limits.hpp"
#include "runtime/runtime.hpp"

namespace crosstown::tools {

Micros length_of_bars(const scenario::Scenario& scenario, events::EventSource& events, int bars) {
  constexpr Frames step{4096};
  conductor::TimeLimit limited(events, events::Duration{limits::audio_length}, ignore_warning);
  runtime::Runtime runtime(scenario, limited, {});
  const Timeline& timeline = runtime.timeline();
  const auto bar_line = [&] { return timeline.bar_numbered(bars + 1).start; };
  while (runtime.compose_block(step) && runtime.position() < timeline.frame_at(bar_line())) {
    if (bar_line() > timeline.first_tick_from(limits::audio_length))
      fail("{} bars at this tempo are past the limit of 24 h", bars);
  }
  // A time that was rounded up would let the next bar's first notes in.
  const Micros time = timeline.time_at(bar_line());
  return timeline.first_tick_from(time) > bar_line() ? time - Micros{1} : time;
}

std::optional<events::Event> Rewindable::next() {
  if (!is_rewound_) return kept_.emplace_back(source_->next());
  if (kept_.empty()) return source_->next();
  std::optional<events::Event> event = kept_.front();
  kept_.pop_front();
  return event;
}

}  // namespace crosstown::tools
