// The time, and what the music has decided to do, in order of beat. At one tick, the phases run in order, so
// that each note takes its pitch from the chord that it sounds in; otherwise tasks run in the order they were
// added.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <utility>

#include "composer/action.hpp"
#include "core/declaration.hpp"
#include "core/timeline.hpp"
#include "events/event.hpp"
#include "score/cue.hpp"

namespace crosstown::composer {

enum class Phase { scenario, form, harmony, script, tempo, rhythm, notes, clips };
constexpr auto names_of(Phase /*unused*/) {
  return name_array("scenario", "form", "harmony", "script", "tempo", "rhythm", "notes", "clips");
}

/// An event that a note will answer.
struct Trigger {
  events::LineNumber line = 0;
  Micros time;

  void keep(State& state) { state("line time", line, time); }
};

inline Trigger trigger_of(const events::Event& event) { return {event.line, event.time}; }

class Clock : public Actions {
 public:
  using Work = std::function<void()>;
  /// Gives the first time of a repeating task at or after a tick.
  using Rule = std::function<BeatTicks(BeatTicks from)>;

  explicit Clock(const Timeline& timeline, BeatTicks start = {})
      : timeline_(timeline), opened_at_(start), now_(start) {}

  const Timeline& timeline() const { return timeline_; }
  /// Where this scenario began.
  BeatTicks opened_at() const { return opened_at_; }

  /// Within a task, its tick. Otherwise the first tick that is still open.
  BeatTicks now() const { return now_; }
  /// Where the running task would stand if it did not swing.
  BeatTicks unswung_now() const { return now_ - swing_; }
  Micros time() const { return timeline_.time_at(now_); }
  Frames frame() const { return timeline_.frame_at(now_); }
  Tempo tempo() const { return timeline_.tempo_at(now_); }
  Bar bar() const { return timeline_.bar_at(now_); }
  double weight() const { return timeline_.weight_at(unswung_now()); }
  /// For a note that sounds now.
  score::Cause cause(Trigger trigger) const { return {trigger.line, frame() - frames(trigger.time)}; }

  // Lengths, from now.
  Frames frames(Micros length) const { return timeline_.rate().frames(length); }
  Frames frames(BeatTicks length) const { return timeline_.frames_in(length, now_); }
  Micros time(BeatTicks length) const { return timeline_.time_in(length, now_); }
  BeatTicks ticks(Micros length) const { return timeline_.ticks_in(length, now_); }

  BeatTicks next_on(BeatTicks grid) const { return timeline_.next_on(grid, now_); }
  BeatTicks next_bar_line() const { return timeline_.next_bar_line(now_); }
  BeatTicks next_pulse() const { return timeline_.next_pulse(now_); }
  bool is_on_bar_line() const { return next_bar_line() == now_; }
  /// Whether a transition has just cut into a bar.
  bool is_at_cut() const { return cut_at_ == now_; }
  /// Where a bar is next planned.
  BeatTicks next_plan() const { return is_at_cut() ? now_ : next_bar_line(); }

  void at(BeatTicks tick, Task task, Phase phase = Phase::notes);
  /// A note that belongs at `tick`, and swings to `swung`.
  void at_swung(BeatTicks tick, BeatTicks swung, Task task);

  // These repeat for ever. Call them only as a part is made.
  void repeat(Rule rule, Work work, Phase phase = Phase::notes) {
    add_routine(std::move(rule), std::move(work), phase, false);
  }
  void every(BeatTicks grid, Work work, Phase phase = Phase::notes);
  void every_pulse(Work work, Phase phase = Phase::notes);
  void every_bar(Work work, Phase phase = Phase::notes);
  /// For a task that gives the clock the notes of a whole bar. It also runs at a cut, where the notes of its
  /// last plan are dropped, and so are those of the new one that lie in the past.
  void plan_every_bar(Work work, Phase phase = Phase::notes);
  /// After the timeline has been given any new bar. `old_bar_line` is where the bar would have ended.
  void cut_bar(BeatTicks old_bar_line);
  /// Asks each rule again, after the metre or a setting has changed.
  void replan();

  /// Runs every task before this time, which a task may move by changing the tempo.
  void run_before(Micros time);
  void clear() { tasks_.clear(); }
  /// From within a task: drops all the others, and leaves `run_before` at this tick.
  void stop() { is_stopping_ = true; }
  /// Not from within a task. A task is dropped if its part, or anything that it names, has gone.
  void keep(State& state);

 private:
  struct Entry {
    Task task;
    /// Null for a task that runs once.
    const Rule* rule = nullptr;
    /// The tick after its last run.
    BeatTicks free_from;
    BeatTicks swing;
    /// It plans a bar, or is a note of such a plan.
    bool is_of_plan = false;
  };

  struct Routine {
    Routine(Actions& actions, Rule its_rule, Work work)
        : rule(std::move(its_rule)), action(actions, "routine", std::move(work)) {}

    Rule rule;
    Action<> action;
  };

  using Slot = std::pair<BeatTicks, Phase>;

  void add_routine(Rule rule, Work work, Phase phase, bool is_of_plan);
  void keep_task(State& state, Slot& slot, Entry& entry) const;
  void keep_tasks(State& state);

  const Timeline& timeline_;
  std::deque<Routine> routines_;
  /// A multimap keeps equal keys in the order of insertion.
  std::multimap<Slot, Entry> tasks_;
  BeatTicks opened_at_;
  BeatTicks now_;
  BeatTicks swing_;
  std::optional<BeatTicks> cut_at_;
  bool is_in_plan_ = false;
  bool is_stopping_ = false;
};

/// What something waits for: "now", "beat", "pulse", "bar", or a number of beats.
struct Landing {
  enum class Kind { now, beat, pulse, bar, grid };

  Kind kind = Kind::now;
  BeatTicks grid = kind == Kind::now ? BeatTicks{1} : one_beat;

  BeatTicks next(const Clock& clock) const;
  void keep(State& state) { state("kind grid", kind, grid); }
};

inline constexpr std::string_view landing_help =
    R"(The grid to wait for: "now", "beat", "pulse", "bar" or a number of beats.)";

void read(const Field& field, Landing& landing);
void describe(Landing landing, Declaration& key);

}  // namespace crosstown::composer
