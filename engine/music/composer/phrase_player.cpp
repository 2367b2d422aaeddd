#include "composer/phrase_player.hpp"

namespace crosstown::composer {

Statement statement_of(const NamedPhrase& phrase, const Tonality& tonality, Fit fit,
                       theory::Semitones transpose) {
  Statement statement{
      phrase.is_in_degrees() ? phrase.in(tonality.key) : static_cast<const theory::Phrase&>(phrase),
      phrase.name, fit};
  if (phrase.is_in_degrees() && !tonality.has_chords) statement.fit = std::max(fit, Fit::scale);
  for (theory::PhraseNote& note : statement.phrase.notes) note.pitch += transpose;
  return statement;
}

namespace {

template <class Item>
std::span<const Item> placed_between(const std::vector<Item>& items, BeatTicks from, BeatTicks to) {
  return {std::ranges::lower_bound(items, from, {}, &Item::at),
          std::ranges::lower_bound(items, to, {}, &Item::at)};
}

}  // namespace

// A pair of steps that holds a tuplet stays straight throughout, or its other notes would cross that.
BeatTicks PhrasePlayer::swung(const Passage& passage, BeatTicks tick) const {
  const Swing swing = context_.swing();
  const Bar bar = context_.clock.timeline().bar_at(tick);
  const BeatTicks pair = tick - (tick - bar.start) % (swing.step * 2) - passage.origin;
  const auto is_tuplet = [&](const theory::PhraseNote& note) { return swing.is_tuplet(note.at - pair); };
  return std::ranges::any_of(placed_between(passage.statement->phrase.notes, pair, pair + swing.step * 2),
                             is_tuplet)
             ? tick
             : swing.moved_in(bar, tick);
}

// The controllers go first, so that each note finds them moved. Those at the very end go with the last bar.
void PhrasePlayer::schedule(const Passage& passage) {
  const SharedStatement& statement = passage.statement;
  const theory::Phrase& phrase = statement->phrase;
  context_.voices.ear().expect(*context_.layer.row, passage, context_.clock.now());
  const auto at = [&](BeatTicks place, const Task& task) {
    const BeatTicks tick = passage.origin + place;
    if (swung(passage, tick) >= context_.clock.now())
      context_.clock.at_swung(tick, swung(passage, tick) + context_.lateness(tick), task);
  };
  for (const theory::PhraseControl& control : placed_between(
           phrase.controls, passage.from, passage.to + BeatTicks{passage.to == phrase.length ? 1 : 0}))
    at(control.at, move_(statement, control, passage.ticket));
  for (theory::PhraseNote note : placed_between(phrase.notes, passage.from, passage.to)) {
    const BeatTicks onset = passage.origin + note.at;
    note.length = std::max(BeatTicks{1}, swung(passage, onset + note.length) - swung(passage, onset));
    at(note.at, sing_(statement, note, passage.ticket));
  }
}

// As a pianist does, it changes the pedal by lifting it with the new note, and pressing it just after.
void PhrasePlayer::move(const SharedStatement& statement, const theory::PhraseControl& control,
                        std::int64_t ticket) {
  const std::optional<Touch> touch = keys_(ticket);
  Clock& clock = context_.clock;
  const theory::Controller which = control.controller;
  const bool is_pedal = which == theory::controller::sustain;
  const bool puts_back = !control.value || (is_pedal && *control.value == 0);
  if (puts_back ? !movers_.contains(which) || movers_[which] != statement : !touch) return;
  movers_[which] = statement;
  const bool is_change =
      control.is_mark && (pedal_moved_at_ == clock.now() ||
                          context_.voices.controllers().is_down(*context_.layer.row, 0, which));
  if (is_pedal) pedal_moved_at_ = clock.now();
  if (!is_change) return player_.move(control, touch.value_or(Touch{}));
  player_.move({control.at, which, 0}, *touch);
  clock.at(clock.now() + std::min(one_beat / 8, clock.ticks(seconds(0.1))), press_(control, clock.now()));
}

void PhrasePlayer::press(const theory::PhraseControl& pedal, BeatTicks lifted_at) {
  if (pedal_moved_at_ == lifted_at && movers_.contains(pedal.controller)) player_.move(pedal, {});
}

void PhrasePlayer::rest_controllers(const SharedStatement& but_for) {
  std::erase_if(movers_, [&](const auto& entry) {
    const bool is_lifted = entry.first == theory::controller::sustain &&
                           !context_.voices.controllers().is_down(*context_.layer.row, 0, entry.first);
    if (entry.second != but_for && !is_lifted) player_.move({{}, entry.first}, {});
    return entry.second != but_for;
  });
}

void PhrasePlayer::follow(score::NoteId id, Swell swell) {
  Clock& clock = context_.clock;
  if (swell.place >= swell.end || !context_.voices.is_latest(id)) return;
  const BeatTicks step = std::min(one_beat / 8, swell.end - swell.place);
  swell.place += step;
  const double level = swell.dynamics->at(swell.place - BeatTicks{1});
  if (level != swell.dynamics->at(swell.place - step))
    context_.voices.controllers().swell(*context_.layer.row, level / swell.struck, clock.frames(step));
  clock.at(clock.now() + step, follow_(id, swell));
}

// Under hairpins, a sound that goes on is struck at the loudest dynamic of its phrase, and the expression
// brings it down. One that dies away is struck at each note's own, and only a long note of it swells.
void PhrasePlayer::sing(const Statement& statement, const theory::PhraseNote& note, const Touch& touch) {
  const BeatTicks now = context_.clock.unswung_now();
  if (last_ && now > last_->end + one_beat) last_->leap = 0;
  theory::Pitch pitch = statement.fit == Fit::none ? note.pitch : fitted(statement, note);
  const double accent = note.velocity ? 1 : maths::blend(0.9, 1.03, context_.clock.weight());
  const Sound sound = player_.sound_of(touch);
  const auto& dynamics = statement.phrase.dynamics;
  const bool goes_on_sounding = sound->sustains || sound->seems_sustained;
  const bool swells = dynamics && (goes_on_sounding || note.length >= one_beat * 2);
  const double level = dynamics ? dynamics->at(note.at) : 1;
  double struck = level;
  if (swells)
    struck = goes_on_sounding ? dynamics->loudest() : dynamics->loudest(note.at, note.at + note.length);
  score::Note played =
      player_.note_for(touch, {pitch, note.length, note.stress * struck * accent, note.velocity,
                               note.articulation, note.is_slurred, note.slurs_on});
  played.phrase = statement.name;
  played.place_in_phrase = note.at;
  played.is_written = statement.fit == Fit::none;
  if (statement.treatment) played.treatment = name_of(*statement.treatment);
  if (statement.trigger) played.cause = context_.clock.cause(*statement.trigger);
  const theory::PitchRange near{std::max(statement.range.low, pitch - 5),
                                std::min(statement.range.high, pitch + 5)};
  const score::NoteId id =
      player_.play(played, level / struck, {Role::line, tones_for(statement, note), near});
  pitch += context_.voices.last_move();
  if (swells) follow(id, {dynamics, note.at, note.at + note.length, struck});
  const bool goes_on = last_ && now <= last_->end + one_beat;
  last_ = {note.pitch, pitch, goes_on ? pitch - last_->sung : 0, now + note.length};
}

// A line that is being varied makes no leap of a tritone that its theme lacks.
theory::PitchSet PhrasePlayer::tones_for(const Statement& statement, const theory::PhraseNote& note) const {
  constexpr theory::Semitones tritone = 6;
  const Bar bar = context_.clock.bar();
  const BeatTicks now = context_.clock.unswung_now();
  const bool carries_weight = bar.meter.is_strong(now - bar.start) || note.length >= one_beat * 2;
  const theory::PitchSet all = statement.fit >= Fit::chord && carries_weight
                                   ? context_.harmony.chord_tones()
                                   : context_.harmony.scale().tones();
  if (!statement.treatment || !last_ || now > last_->end + one_beat || all.size() < 2 ||
      (std::abs(note.pitch - last_->written) == tritone && statement.treatment != theory::Treatment::gradual))
    return all;
  theory::PitchSet tones;
  for (theory::Semitones interval = 0; interval < theory::octave; ++interval) {
    const theory::PitchClass tone(last_->sung + interval);
    if (interval != tritone && all.contains(tone)) tones.add(tone);
  }
  return tones;
}

// A note that must move goes the way that the line is going, so that the shape survives. In a line of the
// engine's own making, a leap past a fourth still turns back.
theory::Pitch PhrasePlayer::fitted(const Statement& statement, const theory::PhraseNote& note) const {
  const Harmony& harmony = context_.harmony;
  const theory::PitchSet allowed = tones_for(statement, note);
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
  const bool has_strayed = pitch != note.pitch || last_->sung != last_->written;
  return statement.treatment > theory::Treatment::ornament && has_strayed && std::abs(last_->leap) > 5 &&
                 turn <= 0
             ? allowed.climb(last_->sung, back)
             : pitch;
}

}  // namespace crosstown::composer
