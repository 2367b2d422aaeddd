// Feeds a play's events to the composer, only as far as the audio needs, and hands each cue to every player.
#pragma once

#include "composer/composer.hpp"
#include "pipeline/play.hpp"

namespace crosstown::pipeline {

class Performance final : private score::Player {
 public:
  Performance(Play& play, SampleRate rate, std::vector<score::Player*> players);

  /// Plays every cue before `frame`, or all of them if the events end before it.
  void advance_to(Frames frame);
  /// Empty until the events have ended.
  const std::optional<score::Summary>& summary() const { return composer_.summary(); }

 private:
  void play(const score::Cue& cue) override;

  Play& play_;
  SampleRate rate_;
  std::vector<score::Player*> players_;
  composer::Composer composer_;
  std::optional<events::Event> upcoming_;
};

}  // namespace crosstown::pipeline
