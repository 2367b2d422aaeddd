// Joins a scenario, a source of events, the composer and whatever takes its cues. Renders, goldens,
// benchmarks and the live engine are all callers of it, so they cannot drift apart. It has no thread of its
// own.
//
//   Runtime runtime(scenario, events, {.audio = Runtime::Audio{}});
//   while (const auto length = runtime.compose_block(block)) write(runtime.renderer().render(*length));
#pragma once

#include <atomic>
#include <limits>
#include <set>

#include "composer/composer.hpp"
#include "runtime/renderer.hpp"
#include "scenario/scenario.hpp"

namespace crosstown::runtime {

class Runtime : protected score::CueSink {
 public:
  struct Audio {
    bool has_stems = false;
    /// In decibels, on top of the scenario's.
    double gain = 0;
    synth::JobRunner* runner = nullptr;
    /// In place of the scenario's, for an insert that deals the notes to other buses.
    const score::MixSettings* mix = nullptr;
  };

  struct Options {
    SampleRate rate;
    /// Empty for the cues alone.
    std::optional<Audio> audio;
    Messages messages;
    /// In one call, so that a flood of late events cannot hold the music up for ever.
    std::int64_t most_events = std::numeric_limits<std::int64_t>::max();
  };

  /// Loads the script and the sounds. `scenario` and `events` must outlive it.
  Runtime(const scenario::Scenario& scenario, events::EventSource& events, const Options& options);

  /// Before the start. Sinks get each cue in the order in which they were added, on the composing thread.
  void add_sink(score::CueSink& sink) { sinks_.push_back(&sink); }
  /// Before the start. `insert` gets the renderer's cues, and passes on to it what it sees fit.
  void insert_before_renderer(score::CueSink& insert) { insert_ = &insert; }

  /// Plays the cues that open the piece. Composing does this first, if it has not been done.
  void start();

  /// Plays every cue that the audio up to `end` needs. An event that comes after its time is heard at once.
  void compose_until(Frames end);
  /// The same for up to `most` more frames. It returns how many, and is empty when the piece is over.
  std::optional<Frames> compose_block(Frames most);
  /// The end of the last such block.
  Frames position() const { return position_; }

  /// Only if there is audio.
  Renderer& renderer() { return *renderer_; }
  /// For the composing thread.
  const Timeline& timeline() const { return composer_.timeline(); }
  /// Empty until the events have ended.
  const std::optional<score::Summary>& summary() const { return composer_.summary(); }

  // Any thread may ask these.
  /// The earliest time that the composer has not passed.
  Micros time() const { return time_; }
  std::int64_t late_events() const { return late_events_; }

 protected:
  void play(const score::Cue& cue) override;

 private:
  void warn_of_strangers(const events::Event& event);

  const scenario::Scenario& scenario_;
  events::EventSource& events_;
  Warn warn_;
  std::set<std::pair<std::string_view, std::string>> strangers_;
  std::int64_t most_events_;
  std::vector<score::CueSink*> sinks_;
  std::unique_ptr<composer::Script> script_;
  std::optional<Renderer> renderer_;
  score::CueSink* insert_ = nullptr;
  composer::Composer composer_;
  bool has_started_ = false;
  std::optional<events::Event> upcoming_;
  Frames position_;
  std::atomic<Micros> time_{};
  std::atomic<std::int64_t> late_events_ = 0;
};

}  // namespace crosstown::runtime
