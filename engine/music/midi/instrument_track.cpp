#include "midi/instrument_track.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace crosstown::midi {

namespace {

enum WrittenController : int {
  portamento_time = 5,
  data_entry = 6,
  pan_position = 10,
  data_entry_fine = 38,
  portamento_from = 84,
  rpn_fine = 100,
  rpn_coarse = 101
};

int seven_bits(double value) {
  return static_cast<int>(std::clamp<std::int64_t>(nearest_whole(value), 0, 127));
}

/// The controller's value for a place from -1 (left) to 1 (right).
int pan_for(double side) { return seven_bits(64 + 63 * side); }

int bend_for(double cents, int range_semitones) {
  const std::int64_t bend = bend_centre + nearest_whole(cents / (100 * range_semitones) * bend_centre);
  return static_cast<int>(std::clamp<std::int64_t>(bend, 0, 2 * bend_centre - 1));
}

/// In semitones.
int bend_range_for(double cents) {
  constexpr int usual = 2;
  constexpr int widest = 24;
  return std::clamp(static_cast<int>(std::abs(cents) / 100) + 1, usual, widest);
}

}  // namespace

// Every drum track shares one channel, so none may move it. A General MIDI kit places its own pieces.
InstrumentTrack::InstrumentTrack(std::string_view name, int port, Channel channel, const score::Note& first,
                                 SampleRate rate)
    : track_(name), port_(port), channel_(channel), rate_(rate), bend_range_(bend_range_for(first.cents)) {
  if (port > 0) track_.meta({}, Meta::port, big_endian(port, 1));
  track_.message({}, Status::program, channel, {is_drum() ? 0 : first.sound->program});
  if (is_drum()) control({}, pan_position, pan_for(0));
  else write_bend_range();
}

void InstrumentTrack::control(BeatTicks at, int controller, int value) {
  track_.message(at, Status::control, channel_, {controller, value});
}

// RPN 0, then the null RPN, so that a stray data entry cannot change it.
void InstrumentTrack::write_bend_range() {
  control({}, rpn_coarse, 0);
  control({}, rpn_fine, 0);
  control({}, data_entry, bend_range_);
  control({}, data_entry_fine, 0);
  control({}, rpn_coarse, 127);
  control({}, rpn_fine, 127);
}

// Night retunes a whole layer by a hair, which is not worth a second track for every instrument.
bool InstrumentTrack::can_take(const score::Note& note, Frames now) const {
  if (is_drum()) return true;
  const double leeway_cents = note.layer->midi == score::MidiUse::exactly_tuned ? 0 : 6;
  return bend_range_for(note.cents) <= bend_range_ &&
         (std::abs(note.cents - cents_) <= leeway_cents || is_silent_at(now));
}

// A key comes up on the nearest tick, which may be a little after its frame.
bool InstrumentTrack::is_silent_at(Frames now) const {
  const Frames a_while_ago = now - rate_.frames(seconds(0.001));
  return std::ranges::all_of(tails_, [&](const auto& tail) { return tail.second <= a_while_ago; });
}

void InstrumentTrack::take(const score::Note& note, Frames now) {
  if (is_drum()) return;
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
std::optional<InstrumentTrack::Slide> InstrumentTrack::slide_into(const score::Note& note) const {
  const int from = seven_bits(*note.pitch + note.portamento.from_cents / 100);
  if (from == *note.pitch) return std::nullopt;
  return Slide{from, std::max(1, seven_bits(in_seconds(rate_.time(note.portamento.length)) / 0.128))};
}

void InstrumentTrack::strike(BeatTicks at, int key, const score::Note& note) {
  constexpr std::size_t most_waiting = 1024;
  if (std::exchange(next_strike_starts_run_, false)) {
    write_waiting();
    is_run_open_ = false;
  }
  waiting_.push_back({at, key, note.velocity.value_or(score::velocity_for(note.gain)), note.pan,
                      bend_for(note.cents, bend_range_), is_drum() ? std::nullopt : slide_into(note)});
  if (waiting_.size() >= most_waiting) write_waiting();
}

void InstrumentTrack::lift(BeatTicks at, int key) { waiting_.push_back({at, key}); }

void InstrumentTrack::finish(BeatTicks end, ByteSink& sink) {
  write_waiting();
  track_.finish(end, sink);
}

// A louder note has more say in the pan.
void InstrumentTrack::open_run() {
  double moment = 0;
  double weight = 0;
  for (const Stroke& stroke : waiting_) {
    moment += stroke.pan * stroke.velocity;
    weight += stroke.velocity;
  }
  const int pan = pan_for(moment / weight);
  if (std::exchange(written_pan_, pan) != pan) control(waiting_.front().at, pan_position, pan);
}

void InstrumentTrack::write_waiting() {
  constexpr int default_release_velocity = 64;
  if (!std::exchange(is_run_open_, true)) open_run();
  for (const Stroke& stroke : waiting_) {
    if (stroke.velocity == 0) {
      track_.message(stroke.at, Status::note_off, channel_, {stroke.key, default_release_velocity});
      continue;
    }
    if (!is_drum() && std::exchange(written_bend_, stroke.bend) != stroke.bend)
      track_.message(stroke.at, Status::bend, channel_, {stroke.bend & 0x7F, stroke.bend >> 7});
    if (stroke.slide) {
      control(stroke.at, portamento_time, stroke.slide->time);
      control(stroke.at, portamento_from, stroke.slide->from_key);
    }
    track_.message(stroke.at, Status::note_on, channel_, {stroke.key, stroke.velocity});
  }
  waiting_.clear();
}

}  // namespace crosstown::midi
