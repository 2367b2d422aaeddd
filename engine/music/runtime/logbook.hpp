// The log of a live game as it grows. It holds back each event until the audio has reached it, and puts among
// them what only the audio thread knows. So whatever has been taken from it renders to samples that were
// played.
#pragma once

#include <readerwriterqueue/readerwriterqueue.h>

#include <atomic>
#include <deque>
#include <mutex>

#include "events/journal.hpp"
#include "events/line_parser.hpp"
#include "events/live_events.hpp"

namespace crosstown::runtime {

/// A live game goes on past a fault, and the scenario's own duration plays no part in it.
events::LogHeader of_a_live_game(events::LogHeader header);

class Logbook {
 public:
  /// With neither, it keeps nothing.
  Logbook(bool is_taken, bool keeps_all) : is_taken_(is_taken), keeps_all_(keeps_all) {}

  /// Before any other call.
  void count_at(SampleRate rate) { rate_ = rate; }
  /// For a game that goes on from a save, which had been composed up to `time`.
  void begin_at(Micros time) { time_ = told_ = std::max(Micros{}, time - Micros{1}); }

  // For the composing thread.
  void hear(const events::Event& event);
  /// Every event before `time` has been heard.
  void compose_to(Micros time);

  /// For the audio thread, and real-time safe. The music has played up to `end`, and then stood still.
  void play_to(Frames end, Frames standstill = {}, bool is_late = false);

  // For any other thread.
  /// Before the audio thread can have set `start`, which is the last frame until then.
  void await_sound(const events::LiveSound& sound, std::shared_ptr<const std::atomic<Frames>> start);
  /// What is new since the last call. It says how far the audio has got, if that is `step` further on.
  std::vector<events::Event> take(Micros step = {});
  /// All that has been heard, and an end.
  std::vector<events::Event> whole();

 private:
  struct Standstill {
    Frames at;
    /// The length of all before it.
    Frames earlier;
  };

  struct Sound {
    events::LiveSound line;
    std::shared_ptr<const std::atomic<Frames>> start;
  };

  // These are called under the lock.
  void catch_up(Micros step, bool tells_progress);
  void write_standstills(Frames played, Micros step);
  void write_standstill_until(Frames total);
  void write(const events::Event& event);
  double seconds_in(Frames length) const { return in_seconds(rate_.time(length)); }

  bool is_taken_;
  bool keeps_all_;
  SampleRate rate_;

  /// At most one begins for each pause that is composed, and the composer empties it.
  moodycamel::ReaderWriterQueue<Standstill> standstills_{256};
  std::optional<Frames> standing_at_;
  std::atomic<Frames> stood_still_{};
  std::atomic<Frames> played_{};
  std::atomic<int> late_blocks_ = 0;

  std::mutex mutex_;
  std::deque<events::Event> unplayed_;
  std::deque<Sound> sounds_;
  Micros composed_;
  /// Of the last line, and of the last that told of progress.
  Micros time_;
  Micros told_;
  /// The place of the last standstill that has been written, and the length of them all.
  Frames written_at_;
  Frames written_still_;
  bool has_ended_ = false;
  std::vector<events::Event> untaken_;
  events::Packer all_;
};

}  // namespace crosstown::runtime
