#pragma once

// The audio thread's side of a live engine. Real-time safe once it is built.
#include "api/queues.hpp"
#include "score/listeners.hpp"

namespace crosstown::api {

class Playback {
 public:
  Playback(synth::Synth& synth, Queues& queues, Frames lookahead)
      : synth_(synth), queues_(queues), lookahead_(lookahead) {}

  score::Listeners& listeners() { return listeners_; }
  /// `is_paced` asks the composer to work ahead, for a next block that will not wait for it.
  void render(std::span<float> block, bool is_paced);

  Frames lookahead() const { return lookahead_; }
  Frames position() const { return position_; }
  int voices() const { return voices_; }
  std::int64_t late_blocks() const { return late_blocks_; }
  std::int64_t dropped_voices() const { return dropped_voices_; }

 private:
  void render_piece(Frames start, std::span<float> piece);

  synth::Synth& synth_;
  Queues& queues_;
  Frames lookahead_;
  score::Listeners listeners_;
  std::atomic<Frames> position_{};
  std::atomic<int> voices_ = 0;
  std::atomic<std::int64_t> late_blocks_ = 0;
  std::atomic<std::int64_t> dropped_voices_ = 0;
};

}  // namespace crosstown::api
