// Turns a city's events into cues. It never looks ahead, and how its calls are sliced in time changes no cue.
//
//   Composer composer(settings, town, seed, rate, player);
//   ... composer.hear(event) for each event, up to and including the End ...
//   const score::Summary summary = *composer.summary();
#pragma once

#include <memory>

#include "composer/script.hpp"

namespace crosstown::composer {

class Composer {
 public:
  /// `player` and `script` must outlive the composer.
  Composer(const Settings& settings, const Town& town, Seed seed, SampleRate rate, score::Player& player,
           Script* script = nullptr);
  Composer(const Composer&) = delete;
  Composer& operator=(const Composer&) = delete;

  void hear(const events::Event& event);
  /// Plays every cue before `time`. Every event before it must have been heard.
  void advance_to(Micros time);
  /// Empty until the End has been heard.
  const std::optional<score::Summary>& summary() const { return summary_; }

 private:
  template <class Kind>
  Kind& add_part() {
    return static_cast<Kind&>(*parts_.emplace_back(std::make_unique<Kind>(stage_)));
  }

  void follow_requests();
  void finish(const events::End& end);

  Stage stage_;
  std::vector<std::unique_ptr<Part>> parts_;
  double usual_requests_ = 0;
  std::optional<score::Summary> summary_;
};

}  // namespace crosstown::composer
