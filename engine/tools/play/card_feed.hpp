// Keeps a sound card's queue full from a thread of its own. It waits for the composer, so a slow machine
// gives a gap, which is counted, and never other music than a render's.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "play/sound_card.hpp"
#include "runtime/live_runtime.hpp"

namespace crosstown::tools {

class CardFeed {
 public:
  struct Reading {
    /// The frame that is leaving the card.
    Frames heard;
    /// By the name of each strip, falling back as a meter does.
    std::map<std::string, mixer::Meter> meters;
    int voices = 0;
    /// The share of real time that the rendering takes.
    double load = 0;
    int gaps = 0;
    /// The piece is over, and the card has played it all.
    bool has_finished = false;
    std::string error;
  };

  /// `live` has been started. Both must outlive it.
  CardFeed(runtime::LiveRuntime& live, SoundCard& card, SampleRate rate, Micros buffer);
  /// Fades the music out, and waits until the card has played that.
  ~CardFeed();

  void skip(Micros time) { skip_ += rate_.frames(time).count; }
  Reading reading() const;

 private:
  void run();
  void feed_block(bool fades_out);
  void measure(double seconds_spent, bool has_run_dry);

  runtime::LiveRuntime& live_;
  SoundCard& card_;
  SampleRate rate_;
  Frames buffer_;
  std::vector<float> block_;
  /// What opens the music is held back until it fills the queue, so that it cannot run dry as it starts.
  std::vector<float> pending_;
  bool is_flowing_ = false;
  std::atomic<std::int64_t> skip_ = 0;
  std::atomic<bool> is_stopping_ = false;
  mutable std::mutex mutex_;
  Reading reading_;
  std::jthread thread_;
};

}  // namespace crosstown::tools
