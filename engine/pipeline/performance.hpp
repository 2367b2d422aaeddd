#pragma once

// Feeds a play's events to the composer, only as far as the audio needs, and hands each cue to every player.
//
//   while (const auto length = performance.next_block(block)) ... render `length` frames ...
#include <optional>
#include <vector>

#include "pipeline/conductor.hpp"
#include "pipeline/play.hpp"
#include "synth/synth.hpp"

namespace crosstown::pipeline {

class Performance final : private score::Player {
 public:
  Performance(Play& play, SampleRate rate, std::vector<score::Player*> players)
      : Performance(play, play, rate, std::move(players)) {}
  /// `source` stands between the play and the composer.
  Performance(const Play& play, events::EventSource& source, SampleRate rate,
              std::vector<score::Player*> players);

  /// Plays the cues for up to `most` more frames, and returns how many. Empty when the piece is over.
  std::optional<Frames> next_block(Frames most);
  /// The end of the last block.
  Frames position() const { return position_; }
  /// Empty until the events have ended.
  const std::optional<score::Summary>& summary() const { return conductor_.composer.summary(); }

 private:
  void play(const score::Cue& cue) override;

  events::EventSource& source_;
  SampleRate rate_;
  std::vector<score::Player*> players_;
  Conductor conductor_;
  std::optional<events::Event> upcoming_;
  Frames position_;
};

}  // namespace crosstown::pipeline
