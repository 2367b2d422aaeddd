// Joins a scenario, a source of events, the composer and whatever takes its cues. Renders, goldens,
// benchmarks and the live engine are all callers of it, so they cannot drift apart. It has no thread of its
// own.
//
//   Runtime runtime(scenario, events, {.audio = Runtime::Audio{}});
//   while (const auto length = runtime.compose_block(block)) write(runtime.renderer().render(*length));
#pragma once

#include <atomic>
#include <map>
#include <set>

#include "composer/composer.hpp"
#include "runtime/recent_cues.hpp"
#include "runtime/renderer.hpp"
#include "runtime/scenario_cache.hpp"
#include "scenario/scenario.hpp"

namespace crosstown::runtime {

class Runtime : private score::CueSink {
 public:
  struct Audio {
    bool has_stems = false;
    /// In decibels, on top of the scenario's.
    double gain = 0;
    JobRunner* runner = nullptr;
    /// In place of the scenario's, for an insert that deals the notes to other buses.
    const score::MixSettings* mix = nullptr;
    /// As for the mixer's setup.
    std::vector<std::string> stems;
  };

  struct Options {
    SampleRate rate;
    /// Empty for the cues alone.
    std::optional<Audio> audio;
    Messages messages;
    /// Whether a `set` event that cannot be followed is only a warning, as it is for a lenient scenario.
    bool forgives_settings = false;
    /// For a caller that loads later scenarios ahead of their time. It must outlive the runtime.
    ScenarioCache* scenarios = nullptr;
    /// Whether sounds are built as their scenario loads, and not at their first notes.
    bool warms_up = false;
    /// Whether it can be saved.
    bool is_live = false;
  };

  /// Loads the script and the sounds. `scenario` and `events` must outlive it.
  Runtime(const scenario::Scenario& scenario, events::EventSource& events, const Options& options);

  /// Before the start. Sinks get each cue in the order in which they were added, on the composing thread.
  void add_sink(score::CueSink& sink) { sinks_.push_back(&sink); }
  /// Before the start. `insert` gets the renderer's cues, and passes on to it what it sees fit.
  void insert_before_renderer(score::CueSink& insert) { insert_ = &insert; }

  /// Plays the cues that open the piece. Composing does this first, if it has not been done.
  void start();

  /// Plays every cue that the audio up to `end` needs.
  void compose_until(Frames end);
  /// The same for up to `most` more frames. It returns how many, and is empty when the piece is over.
  std::optional<Frames> compose_block(Frames most);
  /// The end of the last such block.
  Frames position() const { return position_; }

  /// Only if there is audio.
  Renderer& renderer() { return *renderer_; }
  /// For the composing thread.
  const Timeline& timeline() const { return composer_.timeline(); }
  const composer::Settings& settings() const { return composer_.settings(); }
  const composer::Performance& performance() const { return composer_.performance(); }
  /// Empty until the events have ended.
  const std::optional<score::Summary>& summary() const { return composer_.summary(); }

  /// The earliest time that the composer has not passed. Any thread may ask.
  Micros time() const { return time_; }
  /// Of the samples, the pages of clips and of long samples, and the files that are held in memory. They are
  /// counted, so what the allocator keeps is left out. Any thread may ask but a real-time one.
  std::int64_t bytes_held() const;

  // For the composing thread. `more` keeps whatever the caller has to add.
  using Keep = std::function<void(State&)>;
  /// Forgets what no save would need, now that the audio has got to this frame.
  void forget_before(Frames heard);
  std::string save(Frames heard, const Keep& more);
  /// In place of `start`. It returns how far the audio had got, and the renderer goes on from there. `begin`
  /// is told of that before any cue is played.
  Frames restore(std::string_view state, const Keep& more, const std::function<void(Frames heard)>& begin);
  /// The last that the game has called for.
  const scenario::Scenario& latest() const { return *latest_; }

 protected:
  /// Gets each cue on the layers of the whole piece, which later scenarios share by name.
  virtual void perform(const score::Cue& cue);

 private:
  struct Left {
    std::shared_ptr<const Loaded> loaded;
    Frames at;
  };

  void play(const score::Cue& cue) final;
  composer::Composer::Score score_of(const scenario::Scenario& scenario, const std::string& name) const;
  synth::Sampler load_sounds(const scenario::Scenario& scenario) const;
  void hear(const events::Event& event);
  void change_scenario(const events::ScenarioCall& call, events::LineNumber line);
  void hand_over(Frames at);
  void free_what_has_died_away();
  void warn_of_strangers(const events::Event& event);
  ScenarioCache::Taken take_scenario(const std::string& name);
  /// The same for a save's. It is the opening one if the name is empty, or if that cannot be loaded.
  ScenarioCache::Taken take_saved(std::string& name, StateContext& context);
  std::vector<score::Cue> cues_that_resume(Frames heard, bool is_patched);
  void run_up(std::span<const score::Cue> cues, const ScenarioCache::Taken& playing);

  const scenario::Scenario& opening_;
  /// The last that the game has called for, which may still be waiting for its bar line.
  const scenario::Scenario* latest_ = &opening_;
  ScenarioCache::Taken coming_;
  std::shared_ptr<const Loaded> playing_;
  /// What a save knows those two by. For the opening scenario and its edits, they are empty.
  std::string coming_name_;
  std::string playing_name_;
  std::optional<RecentCues> recent_;
  /// While a save is being restored, the cues wait here.
  std::optional<std::vector<score::Cue>> held_back_;
  /// Those that may still be ringing.
  std::vector<Left> left_;
  bool has_changed_ = false;
  /// The opening scenario is not played again, and it will let go of its files once nothing reads them.
  bool owes_opening_files_ = false;
  events::EventSource& events_;
  Messages messages_;
  bool warms_up_;
  std::optional<ScenarioCache> own_scenarios_;
  ScenarioCache& scenarios_;
  std::set<std::pair<std::string_view, std::string>> strangers_;
  std::vector<score::CueSink*> sinks_;
  /// Those of the whole piece so far, and whether each has been given its levels.
  score::Layers layers_;
  std::vector<bool> has_levels_;
  std::map<std::string, const score::Layer*> shared_;
  std::optional<Renderer> renderer_;
  /// For any thread, unlike the renderer's own. It holds no samples.
  std::optional<synth::Sampler> empty_sampler_;
  const clips::Streamer* streamer_ = nullptr;
  score::CueSink* insert_ = nullptr;
  composer::Composer composer_;
  bool has_started_ = false;
  std::optional<events::Event> upcoming_;
  Frames position_;
  std::atomic<Micros> time_{};
};

}  // namespace crosstown::runtime
