// Lets through only the notes of an extent. A note that is being held when the gate opens starts again there,
// and one that is being held when it closes is released. Other cues pass until it closes.
#pragma once

#include <map>

#include "render/extent.hpp"

namespace crosstown::tools {

class NoteGate final : public score::CueSink {
 public:
  NoteGate(const Extent& extent, const Timeline& timeline, score::CueSink& next)
      : extent_(extent), timeline_(timeline), next_(next) {}

  void play(const score::Cue& cue) override;
  /// Says that every cue before `frame` has been played.
  void reach(Frames frame);
  bool is_closed() const { return state_ == State::closed; }

 private:
  enum class State { waiting, open, closed };

  struct Held {
    score::Note note;
    Frames onset;
    std::optional<score::Ramp> ramp;
  };

  /// Returns whether the cue is about a note.
  bool follow(const score::Cue& cue);
  void forget_notes_ended_by(Frames frame);
  void open();
  void close();
  /// In a loop, the notes that are released make way over this time for those that start again.
  Frames crossfade() const { return timeline_.rate().frames(seconds(0.25)); }

  const Extent& extent_;
  const Timeline& timeline_;
  score::CueSink& next_;
  State state_ = State::waiting;
  std::map<score::NoteId, Held> held_;
};

}  // namespace crosstown::tools
