#include "composer/note_player.hpp"

namespace crosstown::composer {

// Each note has its own draws, so that an edit to one leaves the others as they were.
score::Note NotePlayer::note_for(const Touch& touch, const Stroke& stroke) {
  constexpr theory::Pitch middle_c = 60;
  Rng rng(context_.seed, stroke.pitch ? fmt::format("hands {}", *stroke.pitch) : touch.sound->name,
          context_.clock.unswung_now().count);
  const double stray = as_fraction(touch.humanise) * rng.uniform(-1, 1);
  const double velocity =
      std::clamp(stroke.velocity.value_or(touch.velocity) * stroke.stress * (1 + stray), 1.0, 127.0);
  score::Note note{.layer = context_.layer.row.get(),
                   .sound = touch.sound,
                   .length = scaled(context_.clock.frames(stroke.length), touch.hold)};
  note.gain = score::gain_for(velocity);
  note.pan = touch.pan;
  note.fade_in = std::min(context_.clock.frames(touch.attack), *note.length);
  const Sound sound = context_.voices.in_place_of(touch.sound);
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
score::NoteId NotePlayer::play(const score::Note& note) {
  std::erase_if(held_, [&](const Held& held) { return !context_.voices.is_held(held.id); });
  const score::NoteId id = context_.voices.play(note);
  if (note.pitch || context_.voices.in_place_of(note.sound)->sustains) held_.push_back({id, note.phrase});
  return id;
}

score::NoteId NotePlayer::play(const Touch& touch, const Stroke& stroke) {
  return touch.enabled ? play(note_for(touch, stroke)) : score::NoteId{};
}

void NotePlayer::let_go(score::ReleaseReason why, std::optional<std::string_view> but_for) {
  for (const Held& held : held_) {
    if (held.phrase != but_for) context_.voices.let_go(held.id, why);
  }
}

Statement statement_of(const NamedPhrase& phrase, const Tonality& tonality, Fit fit,
                       theory::Semitones transpose) {
  Statement statement{
      phrase.is_in_degrees() ? phrase.in(tonality.key) : static_cast<const theory::Phrase&>(phrase),
      phrase.name, fit};
  if (phrase.is_in_degrees() && !tonality.has_chords) statement.fit = std::max(fit, Fit::scale);
  for (theory::PhraseNote& note : statement.phrase.notes) note.pitch += transpose;
  return statement;
}

// A pair of steps that holds a tuplet stays straight throughout, or its other notes would cross that.
void schedule(const LayerContext& context, const Passage& passage,
              const std::function<void(const theory::PhraseNote&)>& play) {
  const Swing swing = context.swing();
  const auto between = [&](BeatTicks from, BeatTicks to) {
    return std::span(std::ranges::lower_bound(passage.notes, from, {}, &theory::PhraseNote::at),
                     std::ranges::lower_bound(passage.notes, to, {}, &theory::PhraseNote::at));
  };
  const auto swung = [&](BeatTicks tick) {
    const Bar bar = context.clock.timeline().bar_at(tick);
    const BeatTicks pair = tick - (tick - bar.start) % (swing.step * 2) - passage.origin;
    const auto is_tuplet = [&](const theory::PhraseNote& note) { return swing.is_tuplet(note.at - pair); };
    return std::ranges::any_of(between(pair, pair + swing.step * 2), is_tuplet) ? tick
                                                                                : swing.moved_in(bar, tick);
  };
  for (theory::PhraseNote note : between(passage.from, passage.to)) {
    const BeatTicks onset = passage.origin + note.at;
    note.length = std::max(BeatTicks{1}, swung(onset + note.length) - swung(onset));
    context.clock.at_swung(onset, swung(onset), [play, note] { play(note); });
  }
}

void PhrasePlayer::sing(const Statement& statement, const theory::PhraseNote& note, const Touch& touch) {
  const BeatTicks now = context_.clock.unswung_now();
  if (last_ && now > last_->end + one_beat) last_->leap = 0;
  const theory::Pitch pitch = statement.fit == Fit::none ? note.pitch : fitted(statement, note);
  const double accent = note.velocity ? 1 : maths::blend(0.9, 1.03, context_.clock.weight());
  score::Note played = player_.note_for(touch, {pitch, note.length, note.stress * accent, note.velocity});
  played.phrase = statement.name;
  played.is_written = statement.fit == Fit::none;
  if (statement.treatment) played.treatment = name_of(*statement.treatment);
  if (statement.trigger) played.cause = context_.clock.cause(*statement.trigger);
  player_.play(played);
  const bool goes_on = last_ && now <= last_->end + one_beat;
  last_ = {note.pitch, pitch, goes_on ? pitch - last_->sung : 0, now + note.length};
}

// A note that must move goes the way that the line is going, so that the shape survives. In a line of the
// engine's own making, a leap past a fourth turns back by a step.
theory::Pitch PhrasePlayer::fitted(const Statement& statement, const theory::PhraseNote& note) const {
  const Harmony& harmony = context_.harmony;
  const Bar bar = context_.clock.bar();
  const bool carries_weight =
      bar.meter.is_strong(context_.clock.unswung_now() - bar.start) || note.length >= one_beat * 2;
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
