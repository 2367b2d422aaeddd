// What the tunes are about to play, so that the other layers can leave room for it.
#pragma once

#include <vector>

#include "composer/statement.hpp"

namespace crosstown::composer {

class Ear {
 public:
  /// One that is not written may yet be moved as it sounds.
  struct Note {
    const score::Layer* layer;
    theory::Pitch pitch;
    BeatTicks from;
    BeatTicks to;
    bool is_written;
  };

  /// The passage and the rest of its statement take the place of whatever the layer was to play.
  void expect(const score::Layer& layer, const Passage& passage, BeatTicks now);
  void give_up(const SharedStatement& statement, BeatTicks now);

  /// Those that are held at some time from one tick up to the other.
  std::vector<Note> notes_between(BeatTicks from, BeatTicks to) const;
  /// 1 in a rest or a long note of the tunes, -1 while any of them moves, and 0 if none has played of late.
  int opening_at(BeatTicks tick) const;
  /// Whether a statement ends in the bar before this one, so that another may begin.
  bool may_begin_in(const Bar& bar) const;

  void keep(State& state) { state.whole(plans_); }

 private:
  struct Plan {
    const score::Layer* layer;
    SharedStatement statement;
    BeatTicks origin;
    /// The notes that begin between these are played.
    BeatTicks from;
    BeatTicks until;

    void keep(State& state);
  };

  std::vector<Plan> plans_;
};

}  // namespace crosstown::composer
