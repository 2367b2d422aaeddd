#pragma once

// Runs the composer and its script a little ahead of the audio, and builds the sounds that they call for.
#include <condition_variable>
#include <mutex>
#include <thread>

#include "api/queues.hpp"
#include "pipeline/conductor.hpp"

namespace crosstown::api {

/// What a city's moments can have as their track or label.
std::vector<std::string_view> moment_names();

class ComposerThread final : private score::Player {
 public:
  ComposerThread(const scenario::Scenario& scenario, SampleRate rate, synth::Synth& synth, Queues& queues,
                 const Warn& warn);
  ~ComposerThread() override;

  void start();
  /// Returns when the audio up to `end` is composed.
  void wait_for(Frames end);

  Micros time() const { return time_; }
  std::int64_t late_events() const { return late_events_; }
  std::string error() const;

 private:
  void run();
  void compose(Frames end);
  void give_up(const std::string& reason);
  void play(const score::Cue& cue) override;
  void count_beats_through(Frames frame);

  BeatClock clock_;
  synth::Synth& synth_;
  Queues& queues_;
  std::vector<synth::Order> orders_;
  BeatTicks next_beat_;
  std::atomic<Micros> time_{};
  std::atomic<std::int64_t> late_events_ = 0;
  pipeline::Conductor conductor_;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  Frames awaited_;
  bool is_stopping_ = false;
  std::string error_;
  std::jthread thread_;
};

}  // namespace crosstown::api
