// Plays a live engine's log as it came out of that engine: silent for the length of each pause, and with each
// instant sound where it sounded.
//
//   while (const auto tracks = replay.play_on(block)) write(*tracks);
#pragma once

#include "render/played_score.hpp"
#include "runtime/answered_signals.hpp"
#include "runtime/overlay.hpp"
#include "runtime/runtime.hpp"

namespace crosstown::tools {

/// What the runtime needs from the moment that it is made.
struct ReplayInput : events::EventSource {
  ReplayInput(const scenario::Scenario& scenario, const Warn& warn) : cache(scenario, warn) {}
  runtime::ScenarioCache cache;
};

class Replay final : private ReplayInput, public runtime::Runtime {
 public:
  /// `scenario` and `log` must outlive it. `stems` are the strips that have one, if they are all there is to
  /// the stems of the options. `save` is any state that the log goes on from.
  Replay(const scenario::Scenario& scenario, events::EventSource& log, const Options& options,
         std::vector<std::string> stems, std::string save);

  /// For the cues, on the clock of the output.
  PlayedScore& score() { return score_; }
  /// Up to `most` more frames, as the renderer gives them. With no audio there are no tracks, and at the end
  /// there is nothing.
  std::optional<std::span<const std::span<float>>> play_on(Frames most);
  Frames played() const { return played_; }

 private:
  struct Standstill {
    Frames at;
    Frames length;
  };

  std::optional<events::Event> next() override;
  void perform(const score::Cue& cue) override;
  Frames frames_in(double count) const { return options_.rate.frames(events::time_within_a_render(count)); }
  /// These begin what is due, and return how long it is until the next.
  Frames begin_standstill();
  Frames begin_sounds();
  void begin_sound(const events::LiveSound& sound);
  void go_on_from(const std::string& save);

  events::EventSource& log_;
  Options options_;
  std::vector<std::string> stems_;
  std::string save_;
  runtime::Follower follower_;
  runtime::AnsweredSignals answered_;
  runtime::Overlay overlay_;
  PlayedScore score_;
  std::deque<Standstill> standstills_;
  std::deque<events::LiveSound> sounds_;
  /// How far the music and the output have got, and what is left of a standstill.
  Frames music_position_;
  Frames played_;
  Frames still_for_;
};

}  // namespace crosstown::tools
