// What the music has decided to do, in order of beat. At one tick, harmony comes first, so that each note
// takes its pitch from the chord that it sounds in; otherwise tasks run in the order they were added.
#pragma once

#include <functional>
#include <map>

#include "core/timeline.hpp"

namespace crosstown::composer {

enum class Phase { harmony, rhythm, notes };

class Agenda {
 public:
  using Task = std::function<void()>;

  explicit Agenda(const Timeline& timeline) : timeline_(timeline) {}

  /// Within a task, its tick. Otherwise the first tick that is still open.
  BeatTicks now() const { return now_; }
  BeatTicks next_on(BeatTicks grid) const { return round_up(now_, grid); }
  BeatTicks next_bar_line() const { return timeline_.next_bar_line(now_); }

  void at(BeatTicks tick, Task task, Phase phase = Phase::notes);
  /// Repeats for ever, from the next multiple of `period`.
  void every(BeatTicks period, Task task, Phase phase = Phase::notes);

  void every_bar(Task task, Phase phase = Phase::notes);
  void run_before(BeatTicks tick);
  void clear() { tasks_.clear(); }

 private:
  struct Entry {
    Task task;
    /// Zero for a task that runs once, or on every bar line.
    BeatTicks period;
    bool is_on_bars = false;
  };

  const Timeline& timeline_;
  /// A multimap keeps equal keys in the order of insertion.
  std::multimap<std::pair<BeatTicks, Phase>, Entry> tasks_;
  BeatTicks now_;
};

}  // namespace crosstown::composer
