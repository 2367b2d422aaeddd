#include "pipeline/performance.hpp"

namespace crosstown::pipeline {

Performance::Performance(const Play& play, events::EventSource& source, SampleRate rate,
                         std::vector<score::Player*> players)
    : source_(source),
      rate_(rate),
      players_(std::move(players)),
      conductor_(play.scenario(), rate, *this, play.print()),
      upcoming_(source.next()) {}

std::optional<Frames> Performance::next_block(Frames most) {
  const Micros time = rate_.time(synth::Synth::horizon(position_ + most) + Frames{1});
  for (; upcoming_ && upcoming_->time < time; upcoming_ = source_.next())
    conductor_.composer.hear(*upcoming_);
  if (upcoming_) conductor_.composer.advance_to(time);
  const Frames length = summary() ? std::min(most, summary()->length - position_) : most;
  position_ += length;
  return length > Frames{} ? std::optional(length) : std::nullopt;
}

void Performance::play(const score::Cue& cue) {
  for (score::Player* player : players_) player->play(cue);
}

}  // namespace crosstown::pipeline
