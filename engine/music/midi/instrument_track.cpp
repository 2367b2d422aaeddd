#include "midi/instrument_track.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace crosstown::midi {

namespace {

int bend_range_for(double cents) {
  constexpr int widest = 24;
  return std::clamp(static_cast<int>(std::abs(cents) / 100) + 1, usual_bend_range, widest);
}

}  // namespace

// Every drum track shares one channel, so none may move it. A General MIDI kit places its own pieces.
InstrumentTrack::InstrumentTrack(std::string_view name, int port, Channel channel, const score::Note& first,
                                 SampleRate rate)
    : track_(name), port_(port), channel_(channel), rate_(rate), bend_range_(bend_range_for(first.cents)) {
  if (port > 0) track_.meta({}, Meta::port, big_endian(port, 1));
  track_.message({}, Status::program, channel, {is_drum() ? 0 : first.sound->program});
  if (is_drum()) set_pan(track_, {}, channel, pan_for(0));
  else set_bend_range(track_, {}, channel, bend_range_);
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

void InstrumentTrack::strike(BeatTicks at, int key, const score::Note& note) {
  constexpr std::size_t most_waiting = 1024;
  if (std::exchange(next_strike_starts_run_, false)) {
    write_waiting();
    is_run_open_ = false;
  }
  waiting_.push_back({at, key, velocity_of(note), note.pan, bend_for(note.cents, bend_range_),
                      is_drum() ? std::nullopt : slide_into(note, rate_)});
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
  const BeatTicks at = waiting_.front().at;
  const int pan = pan_for(moment / weight);
  if (std::exchange(written_pan_, pan) != pan) set_pan(track_, at, channel_, pan);
}

void InstrumentTrack::write_waiting() {
  if (!std::exchange(is_run_open_, true)) open_run();
  for (const Stroke& stroke : waiting_) {
    if (stroke.velocity == 0) {
      lift_key(track_, stroke.at, channel_, stroke.key);
      continue;
    }
    if (!is_drum() && std::exchange(written_bend_, stroke.bend) != stroke.bend)
      set_bend(track_, stroke.at, channel_, stroke.bend);
    if (stroke.slide) set_slide(track_, stroke.at, channel_, *stroke.slide);
    track_.message(stroke.at, Status::note_on, channel_, {stroke.key, stroke.velocity});
  }
  waiting_.clear();
}

}  // namespace crosstown::midi
