// The composer hears a signal that has sounded at once as it does any other, so the rest of the music is the
// same. This picks out the cues with which it would play that sound again.
#pragma once

#include <map>
#include <set>

#include "core/state.hpp"
#include "events/live_events.hpp"
#include "score/cue.hpp"

namespace crosstown::runtime {

class AnsweredSignals {
 public:
  /// Each event, before the composer hears it.
  void hear(const events::Event& event);
  /// Each cue, in order.
  bool is_a_repeat(const score::Cue& cue);
  void keep(State& state);

 private:
  struct Answered {
    std::string layer;
    Micros time;

    void keep(State& state) { state("layer time", layer, time); }
  };

  /// Keeps the id of one that repeats, since later cues will have only that.
  bool begins_a_repeat(const auto& onset, auto& ids);

  std::optional<events::LiveAnswer> announced_;
  std::map<events::LineNumber, Answered> answered_;
  std::set<score::NoteId> notes_;
  std::set<score::ClipId> clips_;
};

}  // namespace crosstown::runtime
