// The events of a live game. Any thread but the audio thread may post one, which checks it, and the composing
// thread takes it. Nothing slow is done under its lock.
#pragma once

#include "events/event_log.hpp"
#include "runtime/logbook.hpp"
#include "runtime/save.hpp"
#include "runtime/scenario_cache.hpp"

#include <atomic>
#include <deque>
#include <mutex>

namespace crosstown::runtime {

class Inbox final : public events::EventSource {
 public:
  struct Options {
    /// Of timed events, and again of prompt ones, so that neither can crowd out the other.
    int capacity = 16'384;
    /// Whether what has been heard waits in the logbook until it is taken.
    bool keeps_journal = false;
    Warn warn = ignore_warning;
    /// Whether it keeps all of that, for a recording.
    bool keeps_history = false;
  };

  /// `scenarios` must outlive it.
  Inbox(ScenarioCache& scenarios, const Options& options);

  // These throw an Error for an event that cannot be followed. Neither that nor a false return changes
  // anything.
  bool post(std::string_view line);
  /// A type that is the name of a signal stands for that signal.
  bool post(double stamp, std::string_view type, events::OwnFields fields);
  /// To be heard as soon as the composer can, ahead of any event that waits for its time. Any `preface`
  /// comes just before it.
  bool post_prompt(events::Payload what, std::optional<events::Payload> preface = {});

  /// Before any is taken: these events are heard as well, each at its time. `feed` must outlive the inbox.
  void follow(events::EventSource& feed) { feed_ = &feed; }
  /// Before any is posted. What had been heard is heard again, and only then what was waiting.
  void restore(History told, const scenario::Scenario& latest);
  // For the composing thread.
  History history() const;
  /// What the rules of the events remember.
  void keep(State& state);
  /// The last that the game has called for.
  SharedScenario latest() const;
  Logbook& logbook() { return logbook_; }
  /// Before any is taken. It gets each event on the composing thread, before the composer does.
  void tell(std::function<void(const events::Event&)> listener) { on_heard_ = std::move(listener); }
  /// Before any is posted: how the game writes its places and times.
  void speak(events::Dialect dialect) { interpreter_.dialect = std::move(dialect); }
  /// Ends the piece after all that has been posted.
  void post_end();

  /// Nothing more can be posted.
  void close() { is_closed_ = true; }
  bool is_closed() const { return is_closed_; }
  std::int64_t refused() const { return refused_; }
  std::int64_t late() const { return late_; }

  void begin_stretch(Micros from, Micros until) override;
  std::optional<events::Event> next() override;

 private:
  bool post_parsed(const std::function<events::ParsedLine(events::Dialect&)>& parse);
  /// Loads a scenario that the event calls for, as it is now, and tries a setting.
  SharedScenario vet(const events::Payload& what);
  bool has_room(const std::deque<events::Event>& queue);
  void enqueue(std::deque<events::Event>& queue, events::Event event) const;
  std::deque<events::Event>* due_queue();
  std::optional<events::Event> next_fed();
  std::optional<events::Event> take_next();
  bool can_follow_again(const events::Event& event);

  ScenarioCache& scenarios_;
  Options options_;
  Logbook logbook_{options_.keeps_journal, options_.keeps_history};
  std::function<void(const events::Event&)> on_heard_;

  std::atomic<bool> is_closed_ = false;
  std::atomic<std::int64_t> refused_ = 0;
  std::atomic<std::int64_t> late_ = 0;

  /// Held through a whole post, which the composer therefore never waits for.
  mutable std::recursive_mutex posting_;
  SharedScenario latest_;
  events::Interpreter interpreter_;
  events::LineNumber posted_ = 1;

  events::EventSource* feed_ = nullptr;
  std::optional<events::Event> fed_;
  std::string restored_;
  std::optional<events::Unpacker> replay_;
  Micros resumes_at_;

  mutable std::mutex mutex_;
  std::deque<events::Event> timed_;
  std::deque<events::Event> prompt_;

  events::LineNumber heard_ = 1;
  /// It follows the events as they are heard, as the other does as they are posted.
  events::Interpreter hearing_{ignore_warning, events::longest_game};
  /// The stretch that is left, and how many posted events it may still take.
  Micros from_;
  Micros until_;
  int allowance_ = 0;
};

}  // namespace crosstown::runtime
