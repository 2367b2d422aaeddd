// Turns a city's events into cues. It never looks ahead, and how its calls are sliced in time changes no cue.
//
//   Composer composer(composition, town, seed, rate, sink);
//   composer.start();
//   ... composer.hear(event) for each event, up to and including the End ...
//   const score::Summary summary = *composer.summary();
#pragma once

#include <memory>

#include "composer/script.hpp"

namespace crosstown::composer {

class Composer {
 public:
  /// `composition`, `sink` and `script` must outlive the composer.
  Composer(const Composition& composition, const Town& town, Seed seed, SampleRate rate, score::CueSink& sink,
           Script* script = nullptr);
  Composer(const Composer&) = delete;
  Composer& operator=(const Composer&) = delete;

  const Timeline& timeline() const { return stage_.timeline; }

  /// Call it once, first. It plays the cues that open the piece.
  void start();
  void hear(const events::Event& event);
  /// Plays every cue before `time`. Every event before it must have been heard.
  void advance_to(Micros time);
  /// Empty until the End has been heard, or the form has come to its own.
  const std::optional<score::Summary>& summary() const { return summary_; }

 private:
  template <class Kind>
  Kind& add_part(auto&... others) {
    return static_cast<Kind&>(*parts_.emplace_back(std::make_unique<Kind>(stage_, others...)));
  }

  void end(const events::Event& event);
  /// Returns when its last chord begins.
  Micros plan_cadence(const std::vector<theory::ChordSymbol>& chords);
  std::vector<theory::ChordSymbol> cadence() const;
  void finish(Micros last_onset, events::Ending reason);

  Stage stage_;
  Script* script_;
  Form* form_ = nullptr;
  std::vector<std::unique_ptr<Part>> parts_;
  std::optional<score::Summary> summary_;
};

}  // namespace crosstown::composer
