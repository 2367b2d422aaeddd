// Knows how the music stands at the frame that is being heard, from what was composed well before it. The
// composing thread tells it, any other but the audio thread may ask, and nothing slow is done under its lock.
#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "composer/performance.hpp"
#include "crosstown/queries.hpp"
#include "scenario/scenario.hpp"

namespace crosstown::runtime {

class Follower final : public score::CueSink {
 public:
  /// `timeline` must outlive it.
  Follower(const scenario::Scenario& opening, const Timeline& timeline);

  // For the composing thread.
  void play(const score::Cue& cue) override;
  /// After composing as far as `frame`: takes note of what no cue tells.
  void look_at(const composer::Performance& performance, Frames frame);

  // An earlier frame than the last counts as the last.
  void move_to(Frames frame);
  ScoreInfo score_at(Frames frame);
  Position position_at(Frames frame);
  double parameter_at(Frames frame, std::string_view name);

 private:
  /// Where the tempo or the metre last changed.
  struct Anchor {
    Frames frame;
    BeatTicks tick;
    Tempo tempo;
    Bar bar;
  };

  struct State {
    Anchor anchor;
    std::optional<score::HarmonyChange> harmony;
    std::string section;
    std::string scenario;
    ScoreInfo score;
  };

  void at(Frames frame, std::function<void(State&)> change);
  void anchor_at(const score::Cue& cue);
  /// Under the lock.
  const State& state_at(Frames frame);

  const Timeline& timeline_;
  SampleRate rate_;
  /// Where another scenario has taken over since the last look.
  std::optional<Frames> handover_;
  std::vector<double> values_;

  std::mutex mutex_;
  std::multimap<Frames, std::function<void(State&)>> coming_;
  Frames frame_;
  State now_;
};

}  // namespace crosstown::runtime
