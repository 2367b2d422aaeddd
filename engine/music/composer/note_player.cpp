#include "composer/note_player.hpp"

namespace crosstown::composer {

// Each note has its own draws, so that an edit to one leaves the others as they were.
score::Note NotePlayer::note_for(const Touch& touch, const Stroke& stroke) {
  constexpr theory::Pitch middle_c = 60;
  Rng rng(context_.seed, stroke.pitch ? fmt::format("hands {}", *stroke.pitch) : touch.sound->name,
          context_.clock.unswung_now().count);
  const double stray = as_fraction(touch.humanise.velocity) * rng.uniform(-1, 1);
  const double velocity = std::clamp(
      stroke.velocity.value_or(touch.velocity) * stroke.stress * (1 + stray) * context_.form.force(), 1.0,
      127.0);
  score::Note note{.layer = context_.layer.row.get(),
                   .sound = touch.sound,
                   .length = scaled(context_.clock.frames(stroke.length), touch.hold)};
  note.gain = score::gain_for(velocity);
  note.pan = touch.pan;
  note.fade_in = std::min(context_.clock.frames(touch.attack), *note.length);
  const Sound sound = sound_of(touch);
  note.articulation = sound->playing.articulation(
      stroke.articulation.empty() && touch.articulation ? *touch.articulation : stroke.articulation);
  note.is_slurred = stroke.is_slurred;
  note.slurs_on = stroke.slurs_on;
  // A library knows a slur by a key that is still down.
  if (stroke.slurs_on)
    note.length =
        context_.clock.frames(stroke.length) + context_.clock.frames(seconds(0.03) + touch.humanise.timing);
  note.lets_go = !touch.release;
  note.fade_out = context_.clock.frames(touch.release.value_or(sound->release.value_or(touch.usual_release)));
  note.grid = one_beat;
  if (touch.tremolo > 0) note.tremolo = {context_.clock.tempo().bpm() / 10, touch.tremolo};
  if (stroke.pitch && !sound->is_pitched && sound->is_library && sound->kit.empty())
    note.drum_key = std::clamp(*stroke.pitch, 0, 127);
  if (!stroke.pitch || !sound->is_pitched) return note;

  note.pitch = std::clamp(*stroke.pitch, 0, 127);
  note.pan = std::clamp(note.pan + touch.spread * (*note.pitch - middle_c) / theory::octave, -1.0, 1.0);
  if (touch.vibrato > 0 && *note.length > context_.clock.frames(seconds(0.35)))
    note.vibrato = {rng.uniform(4.8, 5.6), touch.vibrato};
  if (touch.glide > Micros{} && last_pitch_ && last_end_ >= context_.clock.unswung_now())
    note.portamento = {100.0 * (*last_pitch_ - *note.pitch), context_.clock.frames(touch.glide)};
  last_pitch_ = note.pitch;
  last_end_ = context_.clock.unswung_now() + stroke.length;
  return note;
}

// A drum that is struck is not held, and rings on.
score::NoteId NotePlayer::play(const score::Note& note, double swell, const Leeway& leeway) {
  context_.voices.controllers().swell(*note.layer, swell, {});
  std::erase_if(held_, [&](const Held& held) { return !context_.voices.is_held(held.id); });
  const score::NoteId id = context_.voices.play(note, {}, leeway);
  if (last_pitch_) *last_pitch_ += context_.voices.last_move();
  if (note.pitch || context_.voices.in_place_of(note.sound)->sustains) held_.push_back({id, note.phrase});
  return id;
}

score::NoteId NotePlayer::play(const Touch& touch, const Stroke& stroke) {
  return touch.enabled ? play(note_for(touch, stroke), 1, stroke.leeway) : score::NoteId{};
}

// A controller that is put back is meant for the notes to come.
void NotePlayer::move(const theory::PhraseControl& control, const Touch& touch, int part) {
  context_.voices.controllers().move({.layer = context_.layer.row.get(),
                                      .part = part,
                                      .controller = control.controller,
                                      .value = control.value && control.is_by_wheel
                                                   ? sound_of(touch)->playing.bend_by_wheel(*control.value)
                                                   : control.value,
                                      .spares_tails = !control.value});
}

void NotePlayer::let_go(score::ReleaseReason why, std::optional<std::string_view> but_for) {
  for (const Held& held : held_) {
    if (held.phrase != but_for) context_.voices.let_go(held.id, why);
  }
}

}  // namespace crosstown::composer
