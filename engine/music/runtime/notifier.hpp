// Turns cues into the moments that a game listens for, and tells each twice: as it is composed, and as it
// sounds.
#pragma once

#include "score/cue.hpp"
#include "score/listeners.hpp"

#include <readerwriterqueue/readerwriterqueue.h>
#include <map>
#include <mutex>
#include <set>

namespace crosstown::runtime {

/// Those who listen. They may outlast one piece, and so may the text that they have been given.
class Audience {
 public:
  /// A copy that lasts as long as the audience. Any thread but the audio thread may ask for one.
  std::string_view keep(const std::string& name) {
    const std::scoped_lock lock(mutex_);
    return *names_.insert(name).first;
  }
  /// Empty unless the cue begins a note or a clip.
  std::optional<Moment> moment_of(const score::Cue& cue);

  score::Listeners ahead;
  score::Listeners on_time;

 private:
  std::mutex mutex_;
  std::set<std::string> names_;
};

class Notifier : public score::CueSink {
 public:
  /// All must outlive it.
  Notifier(Audience& audience, const Timeline& timeline, const std::atomic<Frames>& rendered)
      : audience_(audience), timeline_(timeline), rendered_(rendered) {}

  // For the composing thread.
  void play(const score::Cue& cue) override;
  void count_beats_through(Frames frame);
  /// Of the moments before this frame, only the scenario, section and harmony then in force are told, at it.
  void keep_quiet_until(Frames frame) { quiet_until_ = frame; }
  /// The same for a piece that goes on from a save, whose earlier beats are not counted.
  void begin_at(Frames frame);

  /// For the audio thread. It is real-time safe.
  void tell_of_block(Frames start, Frames end);

 private:
  void tell(const Moment& moment);
  void count_from(const score::Cue& cue);
  void tell_what_is_in_force();
  void tell_of_change(const score::Cue& cue, std::string_view track, const std::string& name);

  Audience& audience_;
  const Timeline& timeline_;
  const std::atomic<Frames>& rendered_;
  /// It grows on the writer's side.
  moodycamel::ReaderWriterQueue<Moment> moments_;

  BeatTicks last_beat_{-1};
  BeatTicks next_beat_;
  /// Every pitch class, until the first harmony.
  int tones_ = 0xFFF;
  int root_ = -1;
  Frames quiet_until_;
  std::map<std::string_view, Moment> in_force_;
};

}  // namespace crosstown::runtime
