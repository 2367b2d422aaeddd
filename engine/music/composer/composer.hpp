// Turns a city's events into cues. It never looks ahead, and how its calls are sliced in time changes no cue.
//
//   Composer composer({&composition}, town, seed, rate, sink);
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
  struct Piece {
    const Composition* composition;
    std::unique_ptr<Script> script;
    std::string name;
  };

  /// If `forgive` is set, it is told of a `set` event that cannot be followed, which is otherwise an Error.
  Composer(Piece piece, const Town& town, Seed seed, SampleRate rate, score::CueSink& sink,
           Warn forgive = {});
  Composer(const Composer&) = delete;
  Composer& operator=(const Composer&) = delete;

  const Timeline& timeline() const { return timeline_; }
  /// As the section, the script and the game have left them.
  const Settings& settings() const { return stage_->settings; }

  /// Call it once, first. It plays the cues that open the piece.
  void start();
  void hear(const events::Event& event);
  /// On the next bar line. Until then, settings and calls for a section wait for it.
  void change_to(Piece piece, bool keeps_place);

  /// Plays every cue before `time`. Every event before it must have been heard.
  void advance_to(Micros time);
  /// Empty until the End has been heard, or the form has come to its own.
  const std::optional<score::Summary>& summary() const { return summary_; }

 private:
  template <class Kind>
  Kind& add_part(auto&... others) {
    return static_cast<Kind&>(*parts_.emplace_back(std::make_unique<Kind>(*stage_, others...)));
  }

  void make_parts(const Form* before);
  void hand_over();
  void pass_on(const events::Event& event);
  void end(const events::Event& event);
  /// Returns when its last chord begins.
  Micros plan_cadence(const std::vector<theory::ChordSymbol>& chords);
  std::vector<theory::ChordSymbol> cadence() const;
  void finish(Micros last_onset, events::Ending reason);

  struct Change {
    Piece piece;
    bool keeps_place;
    std::vector<events::Event> waiting;
    bool is_due = false;
  };

  Town town_;
  score::CueSink& sink_;
  Warn forgive_;
  Timeline timeline_;
  std::unique_ptr<Script> script_;
  std::unique_ptr<Stage> stage_;
  std::optional<Change> change_;
  /// The latest that the game has given, for any scenario that has them.
  std::map<std::string, double> parameters_;
  Form* form_ = nullptr;
  std::vector<std::unique_ptr<Part>> parts_;
  std::optional<score::Summary> summary_;
};

}  // namespace crosstown::composer
