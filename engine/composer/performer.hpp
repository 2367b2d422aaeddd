// Stamps cues and hands them to the player. It keeps the voice limits, so audio, MIDI and log all agree.
#pragma once

#include <vector>

#include "composer/agenda.hpp"
#include "score/cue.hpp"

namespace crosstown::composer {

class Performer {
 public:
  Performer(const Agenda& agenda, BeatClock clock, score::Player& player)
      : agenda_(agenda), clock_(clock), player_(player) {}

  Frames frame() const { return clock_.frame_at(agenda_.now()); }

  /// Gives the note its id. A limit may refuse it, and then the id names nothing.
  score::NoteId play(score::Note note);
  /// Does nothing if the note would be silent sooner anyway.
  void release(score::NoteId id, score::ReleaseReason why, Micros fade);
  /// Fades the notes that would clash with a new scale.
  void release_outside(const theory::Scale& scale);
  void release_all(Micros fade);
  void announce(decltype(score::Cue::what) what) { player_.play({agenda_.now(), frame(), std::move(what)}); }

  /// The length, note count and peak of all that has been played.
  score::Summary summary() const;

 private:
  struct Sounding {
    score::NoteId id;
    score::Layer layer;
    std::optional<theory::Pitch> pitch;
    BeatTicks onset;
    Frames silent_at;
    bool released = false;
  };

  std::optional<score::DropReason> make_room_for(const score::Note& note);
  void fade(Sounding& note, score::ReleaseReason why, Micros length);

  const Agenda& agenda_;
  BeatClock clock_;
  score::Player& player_;
  /// Oldest first.
  std::vector<Sounding> sounding_;
  int notes_ = 0;
  int peak_voices_ = 0;
};

}  // namespace crosstown::composer
