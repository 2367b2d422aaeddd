#include "score/note_gate.hpp"

namespace crosstown::score {

void NoteGate::play(const Cue& cue) {
  reach(cue.frame);
  if (is_closed()) return;
  const bool is_about_a_note = follow(cue);
  if (state_ == State::open || !is_about_a_note) next_.play(cue);
}

void NoteGate::reach(Frames frame) {
  if (state_ == State::waiting && frame >= from_) open();
  if (state_ == State::open && to_ && frame >= *to_) close();
}

// A struck or plucked note is not held: to start it again would add an onset that the piece does not have.
bool NoteGate::follow(const Cue& cue) {
  if (const auto* note = std::get_if<Note>(&cue.what)) {
    forget_notes_ended_by(cue.frame);
    if (note->sound->sustains) held_[note->id] = {*note, cue.frame};
  } else if (const auto* release = std::get_if<Release>(&cue.what)) {
    held_.erase(release->id);
  } else if (const auto* ramp = std::get_if<Ramp>(&cue.what)) {
    if (const auto held = held_.find(ramp->id); held != held_.end()) held->second.ramp = *ramp;
  } else {
    return false;
  }
  return true;
}

void NoteGate::forget_notes_ended_by(Frames frame) {
  std::erase_if(held_, [&](const auto& entry) {
    const Held& held = entry.second;
    return held.note.length && held.onset + *held.note.length <= frame;
  });
}

void NoteGate::open() {
  state_ = State::open;
  // What is left of a note that only overlaps the next by a hair is not worth a new start.
  forget_notes_ended_by(from_ + crossfade());
  for (const auto& [id, held] : held_) {
    Note note = held.note;
    if (note.length) *note.length -= from_ - held.onset;
    note.fade_in = std::max(crossfade(), note.fade_in - (from_ - held.onset));
    note.portamento = {};
    next_.play({timeline_.tick_at(from_), from_, note});
    if (held.ramp) next_.play({timeline_.tick_at(from_), from_, *held.ramp});
  }
}

void NoteGate::close() {
  state_ = State::closed;
  const Frames at = *to_;
  forget_notes_ended_by(at);
  for (const auto& [id, held] : held_)
    next_.play({timeline_.tick_at(at), at, Release{id, ReleaseReason::ending, crossfade()}});
}

}  // namespace crosstown::score
