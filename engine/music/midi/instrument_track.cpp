#include "midi/instrument_track.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/types.hpp"

namespace crosstown::midi {

// Night retunes a whole layer by a hair, which is not worth a second track for every instrument.
bool InstrumentTrack::can_take(const score::Note& note, Frames now) const {
  if (writer_.is_drum()) return true;
  const double leeway_cents = note.layer->midi == score::MidiUse::exactly_tuned ? 0 : 6;
  return bend_range_for(note.cents) <= bend_range_ &&
         (std::abs(note.cents - cents_) <= leeway_cents || is_silent_at(now));
}

// A key comes up on the nearest tick, which may be a little after its frame.
bool InstrumentTrack::is_silent_at(Frames now) const {
  const Frames a_while_ago = now - rate_.frames(seconds(0.001));
  if (pedal_tail_ > a_while_ago || (is_pedal_down_ && !tails_.empty())) return false;
  return std::ranges::all_of(tails_, [&](const auto& tail) { return tail.second <= a_while_ago; });
}

void InstrumentTrack::take(const score::Note& note, Frames now) {
  if (writer_.is_drum()) return;
  next_strike_starts_run_ |= is_silent_at(now);
  std::erase_if(tails_, [&](const auto& tail) { return tail.second < now - rate_.frames(one_second); });
  tails_[note.id] =
      note.length ? now + *note.length + note.fade_out : Frames{std::numeric_limits<std::int64_t>::max()};
  cents_ = note.cents;
}

void InstrumentTrack::cut_short(score::NoteId id, Frames silent_at) {
  if (const auto tail = tails_.find(id); tail != tails_.end())
    tail->second = std::min(tail->second, silent_at);
}

// General MIDI gives portamento time no unit. This counts milliseconds, of which the coarse byte holds 128 a
// step.
std::optional<KeyDown::Slide> InstrumentTrack::slide_into(const score::Note& note) const {
  const int from = seven_bits(*note.pitch + note.portamento.from_cents / 100);
  if (from == *note.pitch) return std::nullopt;
  return KeyDown::Slide{from,
                        std::max(1, seven_bits(in_seconds(rate_.time(note.portamento.length)) / 0.128))};
}

void InstrumentTrack::strike(BeatTicks at, int key, const score::Note& note) {
  if (std::exchange(next_strike_starts_run_, false)) {
    write_waiting();
    is_run_open_ = false;
  }
  add({at,
       KeyDown{key, note.velocity.value_or(score::velocity_for(note.gain)), note.cents, note.tuning,
               writer_.is_drum() ? std::nullopt : slide_into(note),
               note.articulation != nullptr ? std::optional(note.articulation->key) : std::nullopt},
       note.pan});
}

void InstrumentTrack::move(BeatTicks at, Frames frame, const score::Control& control) {
  if (control.controller == theory::controller::sustain && std::exchange(is_pedal_down_, control.presses()))
    pedal_tail_ = frame + rate_.frames(seconds(0.4));
  add({at, Move{control.controller, control.value}});
}

void InstrumentTrack::add(const Action& action) {
  constexpr std::size_t most_waiting = 1024;
  waiting_.push_back(action);
  if (waiting_.size() >= most_waiting) write_waiting();
}

void InstrumentTrack::finish(BeatTicks end, ByteSink& sink) {
  write_waiting();
  writer_.finish(end, sink);
}

// A louder note has more say in the pan.
void InstrumentTrack::open_run() {
  double moment = 0;
  double weight = 0;
  for (const Action& action : waiting_) {
    const auto* const down = std::get_if<KeyDown>(&action.what);
    if (down == nullptr) continue;
    moment += action.pan * down->velocity;
    weight += down->velocity;
  }
  writer_.place(waiting_.front().at, moment / weight);
}

void InstrumentTrack::write_waiting() {
  if (!std::exchange(is_run_open_, true)) open_run();
  for (const Action& action : waiting_) {
    match(
        action.what, [&](const KeyDown& down) { writer_.strike(action.at, down); },
        [&](const KeyUp& up) { writer_.lift(action.at, up.key); },
        [&](const Move& move) { writer_.move(action.at, move.controller, move.value); });
  }
  waiting_.clear();
}

}  // namespace crosstown::midi
