// The runtime inside a game, where the composer works a little ahead of an audio thread that never waits for
// it.
//
//   game thread --events--> composing thread --commands, moments--> audio thread
//
// The composing thread is its own, or any one thread that calls `compose`.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "runtime/inbox.hpp"
#include "runtime/runtime.hpp"
#include "score/listeners.hpp"

namespace crosstown::runtime {

class LiveRuntime final : private Runtime {
 public:
  struct Options {
    SampleRate rate;
    Frames lookahead;
    bool has_thread = true;
    Messages messages;
  };

  /// `scenario` and `inbox` must outlive it.
  LiveRuntime(const scenario::Scenario& scenario, Inbox& inbox, const Options& options);
  ~LiveRuntime() override;

  /// Before the start.
  score::Listeners& listeners() { return listeners_; }
  /// Returns when the opening is composed.
  void start();
  bool has_started() const { return has_started_; }
  /// With no thread of its own, composes as far as the lookahead from the audio.
  void compose();

  /// Real-time safe. Before the start it gives silence, and no time passes.
  void render(std::span<float> block) noexcept;
  /// First waits for the composer, or does its work.
  void render_offline(std::span<float> block);

  // Any thread may ask these, and only `error` takes a lock.
  using Runtime::late_events;
  using Runtime::time;
  Frames rendered() const { return rendered_; }
  int voices() const { return voices_; }
  std::int64_t late_blocks() const { return late_blocks_; }
  std::int64_t dropped_voices() const { return dropped_voices_; }
  bool has_finished() const { return rendered_.load() >= length_.load(); }
  std::string error() const;

 private:
  static constexpr Frames end_of_time{std::numeric_limits<std::int64_t>::max()};

  void run();
  void compose_to(Frames end);
  void give_up(const std::string& reason);
  void play(const score::Cue& cue) override;
  void count_beats_through(Frames frame);
  void fill(std::span<float> block);

  Inbox& inbox_;
  Options options_;
  score::Listeners listeners_;
  /// It grows on the writer's side.
  moodycamel::ReaderWriterQueue<Moment> moments_;
  BeatTicks next_beat_;

  std::atomic<bool> has_started_ = false;
  /// The audio up to this frame will soon be asked for.
  std::atomic<Frames> wanted_{};
  /// The queues hold all that the audio up to this frame needs.
  std::atomic<Frames> composed_{};
  /// Of the piece, once it is known.
  std::atomic<Frames> length_{end_of_time};
  std::atomic<Frames> rendered_{};
  std::atomic<int> voices_ = 0;
  std::atomic<std::int64_t> late_blocks_ = 0;
  std::atomic<std::int64_t> dropped_voices_ = 0;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  Frames awaited_;
  bool is_stopping_ = false;
  std::string error_;
  std::jthread thread_;
};

static_assert(std::atomic<Frames>::is_always_lock_free);

}  // namespace crosstown::runtime
