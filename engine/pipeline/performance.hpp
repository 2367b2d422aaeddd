// Feeds a play's events to the composer, only as far as the audio needs, and hands each cue to every player.
//
//   while (const auto length = performance.next_block(block)) ... render `length` frames ...
#pragma once

#include "composer/composer.hpp"
#include "pipeline/play.hpp"
#include "synth/synth.hpp"

namespace crosstown::pipeline {

class Performance final : private score::Player {
 public:
  /// `synth` is one more player, if there is audio.
  Performance(Play& play, SampleRate rate, std::vector<score::Player*> players,
              synth::Synth* synth = nullptr);

  /// Plays the cues for up to `most` more frames, and returns how many. Empty when the piece is over.
  std::optional<Frames> next_block(Frames most);
  /// The end of the last block.
  Frames position() const { return position_; }
  /// Empty until the events have ended.
  const std::optional<score::Summary>& summary() const { return composer_.summary(); }

 private:
  void play(const score::Cue& cue) override;

  Play& play_;
  SampleRate rate_;
  std::vector<score::Player*> players_;
  synth::Synth* synth_;
  std::unique_ptr<composer::Script> script_;
  composer::Composer composer_;
  std::optional<events::Event> upcoming_;
  Frames position_;
};

}  // namespace crosstown::pipeline
