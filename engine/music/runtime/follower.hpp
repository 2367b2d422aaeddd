// Knows how the music stands at the frame that is being heard, from what was composed well before it. The
// composing thread tells it, any other but the audio thread may ask, and nothing slow is done under its lock.
#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "composer/performance.hpp"
#include "crosstown/queries.hpp"
#include "runtime/scenario_cache.hpp"

namespace crosstown::runtime {

/// All that a sound takes from the music, if it is to join that at some frame.
struct Scene {
  struct Setting {
    Node keys;
    /// It came since the section began.
    bool is_over_section = true;
  };

  SharedScenario scenario;
  Tempo tempo;
  std::optional<score::HarmonyChange> harmony;
  std::string section;
  /// The values that the parameters have set out for, and the keys that the game has set.
  std::map<std::string, double> parameters;
  std::map<std::string, Setting> settings;
  /// The last cue for each strip, for the room and for the effects of the whole mix.
  std::map<std::string, score::Cue> mix;
  /// It goes up with each change to those.
  std::int64_t version = 0;
  Frames frame;
};

class Follower final : public score::CueSink {
 public:
  /// Both must outlive it.
  Follower(const ScenarioCache& scenarios, const Timeline& timeline);

  // For the composing thread.
  void play(const score::Cue& cue) override;
  void hear(const events::Event& event);
  /// After composing as far as `frame`: takes note of what no cue tells.
  void look_at(const composer::Performance& performance, Frames frame);
  /// In place of that, after a save has been restored.
  void resume(const composer::Performance& performance, Frames frame);

  // An earlier frame than the last counts as the last.
  void move_to(Frames frame);
  ScoreInfo score_at(Frames frame);
  Position position_at(Frames frame);
  double parameter_at(Frames frame, std::string_view name);
  Scene scene_at(Frames frame);

 private:
  /// Where the tempo or the metre last changed.
  struct Anchor {
    Frames frame;
    BeatTicks tick;
    Tempo tempo;
    Bar bar;
  };

  struct State : Scene {
    Anchor anchor;
    ScoreInfo score;
  };

  void at(Frames frame, std::function<void(State&)> change);
  /// The same for a change to the scene.
  void change_scene(Frames frame, std::function<void(State&)> change);
  void anchor_at(const score::Cue& cue);
  void keep_for_mix(std::string name, const score::Cue& cue);
  /// Under the lock.
  const State& state_at(Frames frame);

  const ScenarioCache& scenarios_;
  const Timeline& timeline_;
  SampleRate rate_;
  /// Where another scenario has taken over since the last look.
  std::optional<Frames> handover_;
  std::vector<double> values_;

  std::mutex mutex_;
  std::multimap<Frames, std::function<void(State&)>> coming_;
  State now_;
};

}  // namespace crosstown::runtime
