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

#include "runtime/answered_signals.hpp"
#include "runtime/follower.hpp"
#include "runtime/inbox.hpp"
#include "runtime/instant_signals.hpp"
#include "runtime/notifier.hpp"
#include "runtime/runtime.hpp"
#include "score/note_gate.hpp"

namespace crosstown::runtime {

class LiveRuntime final : private Runtime {
 public:
  struct Options {
    SampleRate rate;
    Frames lookahead;
    bool has_thread = true;
    Messages messages;
    /// The buses or layers that can be rendered apart.
    std::vector<std::string> buses;
    /// Null if nobody listens. It must outlive the runtime.
    Audience* audience = nullptr;
    /// If it is set, each thread that the runtime starts calls it first.
    std::function<void(const char* name)> on_thread_start;
  };

  /// `scenarios` and `inbox` must outlive it.
  LiveRuntime(ScenarioCache& scenarios, Inbox& inbox, const Options& options);
  ~LiveRuntime() override;

  Follower& follower() { return follower_; }
  mixer::MeterBoard& meters() { return renderer().meters(); }
  /// Before the start. It gets each cue on the composing thread.
  using Runtime::add_sink;
  /// Goes on from a later frame, in far less time than it would take to play. No thread may be rendering.
  void skip_to(Frames frame);
  /// In place of `open`. Faults in the save are an Error.
  void restore(const Save& save);
  /// Any thread but the audio thread or the composer's. It adds to `save` how things stand.
  void save_into(Save& save);
  /// Runs the opening of the script, so that a fault in it is an Error here. `start` would give up instead.
  void open() { Runtime::start(); }
  /// Returns when the opening is composed.
  void start();
  bool has_started() const { return has_started_; }
  /// With no thread of its own, composes as far as the lookahead from the audio, and reads clips ahead.
  void compose();

  /// Posts a signal for the composer. Once the music has started, one that can sound at once does.
  bool signal(const events::Signal& signal);

  /// The music fades out and then stands still. False if the inbox has no room for that.
  bool pause();
  void resume() { is_paused_ = false; }
  bool is_paused() const { return is_paused_; }

  /// Null, or a block for each of the options' buses. What goes there is left out of the main block.
  using BusBlocks = float* const*;

  /// Real-time safe. Before the start it gives silence, and no time passes.
  void render(std::span<float> block, BusBlocks buses = nullptr) noexcept;
  /// First waits for the composer and for the clips, or does their work.
  void render_offline(std::span<float> block, BusBlocks buses = nullptr);
  /// The same, but it also sets the composer to work on what follows, for a caller that fills a queue.
  void render_in_turn(std::span<float> block);
  /// For the rendering thread.
  synth::Synth& synth() { return renderer().synth(); }

  // Any thread may ask these, and only `error` takes a lock.

  using Runtime::time;
  Frames rendered() const { return rendered_; }
  int voices() const { return voices_; }
  std::int64_t late_blocks() const { return late_blocks_; }
  std::int64_t dropped_voices() const { return dropped_voices_; }
  std::int64_t clip_gaps() const { return clip_gaps_; }
  bool has_finished() const { return rendered_.load() >= length_.load(); }
  std::string error() const;
  /// It takes a lock too.
  using Runtime::bytes_held;

 private:
  static constexpr Frames end_of_time{std::numeric_limits<std::int64_t>::max()};

  void run();
  /// It stops every `step` to look at the parameters.
  void compose_to(Frames end, Frames step = Frames{512});
  void compose_and_read_to(Frames end);
  void give_up(const std::string& reason);
  void keep(State& state);
  void perform(const score::Cue& cue) override;
  void fill(std::span<float> block, BusBlocks buses, bool waits_for_clips);
  /// A stretch of each block, with that of the main one last. Valid until the next call.
  std::span<const std::span<float>> parts_of(std::span<float> block, BusBlocks buses, Frames from,
                                             Frames length);
  /// How much of the next `most` frames is played before a pause holds the music.
  Frames playable(Frames most);

  Inbox& inbox_;
  Options options_;
  Audience nobody_;
  Audience& audience_ = options_.audience != nullptr ? *options_.audience : nobody_;
  Notifier notifier_;
  Follower follower_;
  Overlay overlay_{options_.rate};
  InstantSignals instant_signals_;
  AnsweredSignals answered_;
  std::vector<std::span<float>> parts_{options_.buses.size() + 1};
  /// For a long skip, which would otherwise spend most of its time on notes that nobody hears.
  std::optional<score::NoteGate> gate_;
  /// Held while composing.
  std::mutex composing_;

  struct Rest {
    Frames at;
    Frames fade;
  };

  /// The pauses to come, and the middle of the silence of the one that has begun.
  moodycamel::ReaderWriterQueue<Rest> rests_;
  std::optional<Frames> standstill_;
  std::atomic<bool> is_paused_ = false;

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
  std::atomic<std::int64_t> clip_gaps_ = 0;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  Frames awaited_;
  bool is_stopping_ = false;
  std::string error_;
  /// Not a jthread, which libc++ lacks before version 20.
  std::thread thread_;
};

static_assert(std::atomic<Frames>::is_always_lock_free);

}  // namespace crosstown::runtime
