// Lets through only the notes and clips between two frames. A note that is being held when the gate opens
// starts again there, and one that is being held when it closes is released. Other cues pass until it closes.
#pragma once

#include <map>

#include "score/cue.hpp"

namespace crosstown::score {

class NoteGate final : public CueSink {
 public:
  NoteGate(Frames from, std::optional<Frames> to, const Timeline& timeline, CueSink& next)
      : from_(from), to_(to), timeline_(timeline), next_(next) {}

  void play(const Cue& cue) override;
  /// Says that every cue before `frame` has been played.
  void reach(Frames frame);
  bool is_closed() const { return state_ == State::closed; }

 private:
  enum class State { waiting, open, closed };

  struct Held {
    Note note;
    Frames onset;
    std::optional<Ramp> ramp;
  };

  /// Returns whether the cue is about a note or a clip.
  bool follow(const Cue& cue);
  void follow_pedal(const Control& control);
  void forget_notes_ended_by(Frames frame);
  /// As much of the voice as lies within the gate.
  void pass(Clip clip, Frames at);
  void open();
  void close();
  /// In a loop, the notes that are released make way over this time for those that start again.
  Frames crossfade() const { return timeline_.rate().frames(seconds(0.25)); }

  Frames from_;
  std::optional<Frames> to_;
  const Timeline& timeline_;
  CueSink& next_;
  State state_ = State::waiting;
  std::map<NoteId, Held> held_;
  std::map<ClipId, Clip> clips_;
  /// The pedals that are down.
  std::vector<Control> pedals_;
};

}  // namespace crosstown::score
