#include "composer/hands.hpp"

namespace crosstown::composer {

score::Note Hands::note_for(const Touch& touch, const Stroke& stroke) {
  constexpr theory::Pitch middle_c = 60;
  const double stray = as_fraction(touch.humanise) * rng_.uniform(-1, 1);
  const double velocity =
      std::clamp(stroke.velocity.value_or(touch.velocity) * stroke.stress * (1 + stray), 1.0, 127.0);
  score::Note note{
      .layer = layer_, .sound = touch.sound, .length = scaled(stage_.frames(stroke.length), touch.hold)};
  note.gain = score::gain_for(velocity);
  note.pan = touch.pan;
  note.fade_in = std::min(stage_.frames(touch.attack), *note.length);
  const Sound sound = stage_.composition.sounds.in_place_of(touch.sound);
  note.lets_go = !touch.release;
  note.fade_out = stage_.frames(touch.release.value_or(sound->release.value_or(touch.usual_release)));
  note.grid = one_beat;
  if (touch.tremolo > 0) note.tremolo = {stage_.tempo().bpm() / 10, touch.tremolo};
  if (stroke.pitch && !sound->is_pitched && sound->picking == instruments::Picking::all && sound->kit.empty())
    note.drum_key = std::clamp(*stroke.pitch, 0, 127);
  if (!stroke.pitch || !sound->is_pitched) return note;

  note.pitch = std::clamp(*stroke.pitch, 0, 127);
  note.pan = std::clamp(note.pan + touch.spread * (*note.pitch - middle_c) / theory::octave, -1.0, 1.0);
  if (touch.vibrato > 0 && *note.length > stage_.frames(seconds(0.35)))
    note.vibrato = {rng_.uniform(4.8, 5.6), touch.vibrato};
  if (touch.glide > Micros{} && last_pitch_ && last_end_ >= stage_.agenda.unswung_now())
    note.portamento = {100.0 * (*last_pitch_ - *note.pitch), stage_.frames(touch.glide)};
  last_pitch_ = note.pitch;
  last_end_ = stage_.agenda.unswung_now() + stroke.length;
  return note;
}

Statement statement_of(const NamedPhrase& phrase, const Stage& stage, Fit fit, theory::Semitones transpose) {
  Statement statement{
      phrase.is_in_degrees() ? phrase.in(stage.harmony.key()) : static_cast<const theory::Phrase&>(phrase),
      phrase.name, fit};
  if (phrase.is_in_degrees() && !stage.harmony.chord()) statement.fit = std::max(fit, Fit::scale);
  for (theory::PhraseNote& note : statement.phrase.notes) note.pitch += transpose;
  return statement;
}

void Singer::sing(const Statement& statement, const theory::PhraseNote& note, const Touch& touch) {
  const BeatTicks now = stage_.agenda.unswung_now();
  if (last_ && now > last_->end + one_beat) last_->leap = 0;
  const theory::Pitch pitch = statement.fit == Fit::none ? note.pitch : fitted(statement, note);
  const double accent = note.velocity ? 1 : maths::blend(0.9, 1.03, stage_.weight());
  score::Note played = hands_.note_for(touch, {pitch, note.length, note.stress * accent, note.velocity});
  played.phrase = statement.name;
  played.is_written = statement.fit == Fit::none;
  if (statement.treatment) played.treatment = name_of(*statement.treatment);
  if (statement.trigger) played.cause = stage_.cause(*statement.trigger);
  stage_.voices.play(played);
  const bool goes_on = last_ && now <= last_->end + one_beat;
  last_ = {note.pitch, pitch, goes_on ? pitch - last_->sung : 0, now + note.length};
}

// A note that must move goes the way that the line is going, so that the shape survives. In a line of the
// engine's own making, a leap past a fourth turns back by a step.
theory::Pitch Singer::fitted(const Statement& statement, const theory::PhraseNote& note) const {
  const Harmony& harmony = stage_.harmony;
  const Bar bar = stage_.bar();
  const bool carries_weight =
      bar.meter.is_strong(stage_.agenda.unswung_now() - bar.start) || note.length >= one_beat * 2;
  const theory::PitchSet allowed =
      statement.fit >= Fit::chord && carries_weight ? harmony.chord_tones() : harmony.scale().tones();
  theory::Pitch pitch = note.pitch;
  if (statement.fit == Fit::root) {
    const int tonic = harmony.key().tonic.pitch_class().number();
    pitch += harmony.scale().root().from(tonic - 5) - tonic;
  }
  const theory::Pitch lowest = allowed.climb(statement.range.low - 1, 1);
  const theory::Pitch highest = std::max(lowest, allowed.climb(statement.range.high + 1, -1));
  pitch = std::clamp(pitch, lowest, highest);
  if (!last_) return allowed.nearest(pitch);

  pitch = allowed.nearest(pitch, note.pitch > last_->written ? 1 : -1);
  const int back = last_->leap > 0 ? -1 : 1;
  const theory::Semitones turn = (pitch - last_->sung) * back;
  const bool is_own_line = statement.treatment > theory::Treatment::ornament;
  return is_own_line && std::abs(last_->leap) > 5 && (turn <= 0 || turn > 2)
             ? allowed.climb(last_->sung, back)
             : pitch;
}

}  // namespace crosstown::composer
