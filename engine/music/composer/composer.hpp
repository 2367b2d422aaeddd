// Turns a game's events into cues. It never looks ahead, and how its calls are sliced in time changes no cue.
//
//   Composer composer({&composition}, seed, rate, sink);
//   composer.start();
//   ... composer.hear(event) for each event, up to and including the End ...
//   const score::Summary summary = *composer.summary();
#pragma once

#include <memory>

#include "composer/script.hpp"

namespace crosstown::composer {

class Composer {
 public:
  /// What a scenario gives the composer. The composition must outlive that.
  struct Score {
    const Composition* composition;
    std::unique_ptr<Script> script;
    std::string name;
  };

  /// If `forgive` is set, it is told of a `set` event that cannot be followed, which is otherwise an Error.
  Composer(Score score, Seed seed, SampleRate rate, score::CueSink& sink, Warn forgive = {});
  Composer(const Composer&) = delete;
  Composer& operator=(const Composer&) = delete;

  const Timeline& timeline() const { return piece_.timeline; }
  /// As the section, the script and the game have left them.
  const Settings& settings() const { return performance_->settings(); }
  /// Of the scenario that is playing, as far as it has been composed.
  const Performance& performance() const { return *performance_; }

  /// Call it once, first. It plays the cues that open the piece.
  void start() { performance_->start(script_.get(), nullptr); }
  void hear(const events::Event& event);
  /// On the next bar line. Until then, settings and calls for a section wait for it.
  void change_to(Score score, bool keeps_place);

  /// Plays every cue before `time`. Every event before it must have been heard.
  void advance_to(Micros time);
  /// Empty until the End has been heard, or the form has come to its own.
  const std::optional<score::Summary>& summary() const { return summary_; }

  /// The timeline is kept from `since`.
  void save(State& state, Frames since);
  /// In place of `start`. It takes the scenario that was playing, unless that is the opening one, and any
  /// that was waiting for its bar line. The cues that it plays mean nothing.
  void restore(State& state, std::optional<Score> playing, std::optional<Score> coming);
  /// After that, it plays the cues that say how things stand.
  void resume(bool is_patched);
  /// For a piece that may go on for ever, and whose cues nobody keeps.
  void forget_before(Frames frame) { piece_.timeline.forget_before(timeline().tick_at(frame)); }

 private:
  Clock& clock() const { return performance_->clock; }
  void hand_over();
  void keep_piece(State& state);
  void lend(ScoreContext& context, const Composition& composition);
  void pass_on(const events::Event& event);
  void end(const events::Event& event);
  /// Returns when its last chord begins.
  Micros plan_cadence(const std::vector<theory::ChordSymbol>& chords);
  std::vector<theory::ChordSymbol> cadence() const;
  void finish(Micros last_onset, events::Ending reason);

  struct Change {
    Score score;
    bool keeps_place;
    std::vector<events::Event> waiting;
  };

  PieceState piece_;
  Warn forgive_;
  std::unique_ptr<Script> script_;
  std::unique_ptr<Performance> performance_;
  std::optional<Change> change_;
  std::optional<score::Summary> summary_;
};

}  // namespace crosstown::composer
