// Plays a play-through under the eyes of every watch, a short step at a time.
//
//   Subject subject(request, logs);
//   Trial trial(subject, game, Listening::cues);
//   while (trial.step()) ... trial.add(event) ...
//   for (const Finding& finding : trial.findings()) ...
#pragma once

#include "playtest/coverage.hpp"
#include "playtest/moves.hpp"
#include "playtest/watch.hpp"

namespace crosstown::playtest {

/// The score under test. It serves one trial at a time.
struct Subject {
  Subject(const tools::SessionRequest& request, std::span<const PlayThrough> logs,
          const Warn& warn = ignore_warning);
  Subject(const Subject&) = delete;
  Subject& operator=(const Subject&) = delete;

  scenario::Scenario scenario;
  const Seed own_seed = scenario.seed;
  Moves moves;
  /// Those of the last trials, so that the next need not build its sounds again.
  std::deque<synth::Sampler> samplers;
};

enum class Listening { cues, audio };

class Trial final : private score::CueSink {
 public:
  Trial(Subject& subject, PlayThrough game, Listening listening);
  ~Trial() override;

  /// False once it is over.
  bool step();
  /// The game says one more thing, at `time()` or later. What lies past its length is left out.
  void add(const events::Event& event);
  /// After the last step: goes on with every move there is, and makes it a finding if none ends the section.
  void try_to_leave();
  /// Plays on until that is found, and tries to leave if it is a dead end. Null if it never is.
  const Finding* look_for(const FaultName& name);

  const PlayThrough& game() const { return game_; }
  Micros time() const { return runtime_.time(); }
  const Watched& music() const { return music_; }
  /// Of the last step, if there is audio.
  std::span<const float> mix() const { return mix_; }
  /// The first of each name, but for those that the score intends.
  const std::vector<Finding>& findings() const { return findings_; }
  const CoverageWatch& coverage() const { return coverage_; }
  /// When the section that is playing took over from another.
  Frames section_start() const { return section_start_; }

 private:
  void play(const score::Cue& cue) override;
  bool advance();
  void report(FaultName name, std::string cause, Frames start);
  bool may_be_stuck() const;
  /// Whether the section outlasts the move, and the wait for the music to answer it.
  bool stays_after(const Move& move, std::int64_t bars);

  Subject& subject_;
  PlayThrough game_;
  Listening listening_;
  Feed feed_;
  runtime::Runtime runtime_;
  Sounding sounding_;
  CoverageWatch coverage_;
  Watched music_;
  Watches watches_;
  std::vector<Finding> findings_;
  std::span<const float> mix_;
  std::string section_;
  Frames section_start_;
  bool has_failed_ = false;
  bool is_trying_to_leave_ = false;
};

}  // namespace crosstown::playtest
