#include "radar/ramp_queue.hpp"

#include <algorithm>

namespace crosstown::radar {

void RampQueue::follow(score::NoteId id, const Placing& placing, Frames start, Frames end) {
  const std::optional<Frames> change = placing.curve->next_change(start);
  if (change && *change < end) waiting_.insert({{std::max(*change, start + least_gap_), id}, {placing, end}});
}

void RampQueue::play_until(Frames end, score::CueSink& sink) {
  while (!waiting_.empty() && waiting_.begin()->first.first < end) {
    const auto due = waiting_.extract(waiting_.begin());
    const auto [frame, id] = due.key();
    const Follower& follower = due.mapped();
    score::Ramp ramp = follower.placing.at(frame);
    ramp.id = id;
    ramp.length = glide_;
    sink.play({{}, frame, ramp});
    follow(id, follower.placing, frame, follower.end);
  }
}

}  // namespace crosstown::radar
