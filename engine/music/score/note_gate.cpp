#include "score/note_gate.hpp"

namespace crosstown::score {

void NoteGate::play(const Cue& cue) {
  reach(cue.frame);
  if (is_closed()) return;
  const bool is_about_a_note = follow(cue);
  if (const auto* control = std::get_if<Control>(&cue.what); control != nullptr && control->is_pedal())
    follow_pedal(*control);
  const auto* const clip = std::get_if<Clip>(&cue.what);
  if (state_ == State::open && clip != nullptr) pass(*clip, cue.frame);
  else if (state_ == State::open || !is_about_a_note) next_.play(cue);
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
  } else if (const auto* clip = std::get_if<Clip>(&cue.what)) {
    std::erase_if(clips_, [&](const auto& entry) { return entry.second.course.silent_at() <= cue.frame; });
    clips_[clip->id] = *clip;
  } else {
    return false;
  }
  return true;
}

void NoteGate::follow_pedal(const Control& control) {
  std::erase_if(pedals_, [&](const Control& other) {
    return other.layer == control.layer && other.part == control.part &&
           other.controller == control.controller;
  });
  if (control.presses()) pedals_.push_back(control);
}

void NoteGate::forget_notes_ended_by(Frames frame) {
  std::erase_if(held_, [&](const auto& entry) {
    const Held& held = entry.second;
    return held.note.length && held.onset + *held.note.length <= frame;
  });
}

// Round a loop, the edge at its start adds up with the one at its end to the clip as it was. A tail from
// before the start gives way to the one that rings past the end.
void NoteGate::pass(Clip clip, Frames at) {
  const Frames leeway = timeline_.rate().frames(instruments::clip_leeway);
  const Frames edge = timeline_.rate().frames(clip_edge);
  ClipCourse& course = clip.course;
  const bool opens_whole = course.opening.at == course.origin ||
                           (course.is_seamless && course.opening.at == course.origin + course.loop_start);
  if (course.opening.at < from_ && course.end_of_lap() <= from_ + leeway) return;
  if (course.opening.at < from_ || (course.opening.at == from_ && !opens_whole))
    course.opening = {from_, edge};
  if (is_closed() && at < course.closing.at) {
    const bool has_ended = course.end_of_lap() <= at + leeway;
    if (!has_ended) course.closing = {at, edge};
    if (has_ended && course.is_seamless) course.closing = {at};
  }
  next_.play({timeline_.tick_at(at), at, clip});
}

void NoteGate::open() {
  state_ = State::open;
  for (const auto& entry : clips_) pass(entry.second, from_);
  // What is left of a note that only overlaps the next by a hair is not worth a new start.
  forget_notes_ended_by(from_ + crossfade());
  for (const auto& [id, held] : held_) {
    Note note = held.note;
    if (note.length) *note.length -= from_ - held.onset;
    note.fade_in = std::max(crossfade(), note.fade_in - (from_ - held.onset));
    note.portamento = {};
    note.is_slurred = false;
    next_.play({timeline_.tick_at(from_), from_, note});
    if (held.ramp) next_.play({timeline_.tick_at(from_), from_, *held.ramp});
  }
}

void NoteGate::close() {
  state_ = State::closed;
  const Frames at = *to_;
  for (const auto& entry : clips_) pass(entry.second, at);
  forget_notes_ended_by(at);
  for (const auto& [id, held] : held_)
    next_.play({timeline_.tick_at(at), at, Release{id, ReleaseReason::ending, crossfade()}});
  for (Control pedal : pedals_) {
    pedal.value = 0;
    next_.play({timeline_.tick_at(at), at, pedal});
  }
}

}  // namespace crosstown::score
