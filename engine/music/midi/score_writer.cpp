#include "midi/score_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "core/types.hpp"

namespace crosstown::midi {
namespace {

constexpr BeatTicks until_released{std::numeric_limits<std::int64_t>::max()};
constexpr BeatTicks one_tick{1};
/// The least time between two strokes of a key: one tick down, and one up.
constexpr BeatTicks restrike{2};

}  // namespace

void ScoreWriter::play(const score::Cue& cue) {
  move_on_to(cue.beat);
  conductor_.play(cue);
  match(
      cue.what, [&](const score::Note& note) { add_onset(note, cue); },
      [&](const score::Control& control) {
        moves_.push_back({instant_, cue.frame, control});
      },
      [&](const score::Release& early) { release(early, cue.frame); },
      [&](const score::Standstill& pause) { hold_keys(cue.frame, pause.length); },
      [&](const score::TempoChange& /*change*/) { follow_tempo(); });
}

void ScoreWriter::finish(Frames length, ByteSink& sink) {
  for (write_instant(); !onsets_.empty(); write_instant()) instant_ += restrike;
  const BeatTicks end = std::max(instant_, timeline_.tick_at(length));
  for (Sounding& note : sounding_) note.off_at = std::min(note.off_at, end);
  write_offs_until(end);
  // The header of a format 1 file whose ticks are beat ticks.
  sink.write("MThd" + big_endian(6, 4) + big_endian(1, 2) + big_endian(std::ssize(tracks_) + 1, 2) +
             big_endian(one_beat.count, 2));
  conductor_.finish(end, sink);
  for (const auto& [instrument, indices] : by_instrument_) {
    for (const int index : indices) tracks_[index].finish(end, sink);
  }
}

// Notes of one instrument that overlap with different tunings, as horns do, need further tracks.
ScoreWriter::Seat ScoreWriter::seat(const score::Note& note, Frames onset) {
  std::vector<int>& own = by_instrument_[{note.layer->index, note.sound->name, !note.pitch, note.part}];
  auto found = std::ranges::find_if(own, [&](int index) { return tracks_[index].can_take(note, onset); });
  if (found == own.end()) found = own.insert(own.end(), add_track(note, own.size()));
  InstrumentTrack& track = tracks_[*found];
  track.take(note, onset);
  return {{note.layer->index, *found},
          {track.port(), track.channel(), note.pitch.value_or(note.drum_key.value_or(note.sound->drum_key))}};
}

int ScoreWriter::add_track(const score::Note& note, std::size_t earlier_tracks) {
  std::string name = fmt::format("{}: {}", note.layer->name, note.sound->name);
  if (earlier_tracks > 0) name += fmt::format(" {}", earlier_tracks + 1);
  const auto [port, channel] = note.pitch ? next_channel() : std::pair(0, drum_channel);
  tracks_.emplace_back(name, port, channel, note, timeline_.rate());
  Player& player = players_[{note.layer->index, note.part}];
  for (const Move& move : player.moves) tracks_.back().move(move.at, move.frame, move.control);
  return player.tracks.emplace_back(static_cast<int>(tracks_.size()) - 1);
}

std::pair<int, Channel> ScoreWriter::next_channel() {
  constexpr int pitched_channels = 15;
  const int place = channels_taken_ % pitched_channels;
  return {channels_taken_++ / pitched_channels, place < drum_channel ? place : place + 1};
}

void ScoreWriter::add_onset(const score::Note& note, const score::Cue& cue) {
  if (note.layer->midi == score::MidiUse::none) return;
  const auto off_frame = note.length ? std::optional(cue.frame + *note.length) : std::nullopt;
  const BeatTicks off_at =
      off_frame ? std::max(instant_ + one_tick, timeline_.tick_at(*off_frame)) : until_released;
  onsets_.push_back({note, {note.id, seat(note, cue.frame), off_at, off_frame}});
}

void ScoreWriter::release(const score::Release& release, Frames frame) {
  const auto shorten = [&](Sounding& note) {
    if (note.id != release.id) return;
    note.off_at = std::min(note.off_at, instant_);
    track_of(note.seat).cut_short(note.id, frame + release.fade);
  };
  for (Sounding& note : sounding_) shorten(note);
  for (Onset& onset : onsets_) shorten(onset.sounding);
}

void ScoreWriter::follow_tempo() {
  const auto move = [&](Sounding& note) {
    if (note.off_frame && note.off_at > instant_)
      note.off_at = std::max(instant_ + one_tick, timeline_.tick_at(*note.off_frame));
  };
  for (Sounding& note : sounding_) move(note);
  for (Onset& onset : onsets_) move(onset.sounding);
}

void ScoreWriter::hold_keys(Frames from, Frames length) {
  const auto hold = [&](Sounding& note) {
    if (note.off_frame > from) *note.off_frame += length;
  };
  for (Sounding& note : sounding_) hold(note);
  for (Onset& onset : onsets_) hold(onset.sounding);
  follow_tempo();
}

void ScoreWriter::move_on_to(BeatTicks next) {
  while (next > instant_) {
    write_instant();
    instant_ = onsets_.empty() ? next : instant_ + restrike;
  }
}

// Players merge the events of one tick in track order. So onsets are written in that order,
// and a key that is struck again comes up a tick early. A unison is one key, unless two tracks need it: then
// the second is left waiting.
void ScoreWriter::write_instant() {
  if (onsets_.empty() && moves_.empty()) return;
  std::ranges::stable_sort(onsets_, {}, [](const Onset& onset) { return onset.sounding.seat.track; });
  const auto key_of = [](const Sounding& note) { return note.seat.key; };
  for (const Onset& onset : onsets_) {
    const auto held = std::ranges::find(sounding_, onset.sounding.seat.key, key_of);
    if (held != sounding_.end()) held->off_at = std::min(held->off_at, instant_ - one_tick);
  }
  write_offs_until(instant_);
  for (const Move& move : std::exchange(moves_, {})) write_move(move);
  for (auto& [note, sounding] : std::exchange(onsets_, {})) {
    const auto down = std::ranges::find(sounding_, sounding.seat.key, key_of);
    if (down == sounding_.end()) {
      track_of(sounding.seat).strike(instant_, sounding.seat.key.number, note);
      sounding_.push_back(sounding);
    } else if (down->seat.track != sounding.seat.track) {
      sounding.off_at = std::max(sounding.off_at, instant_ + restrike + one_tick);
      onsets_.push_back({note, sounding});
    }
  }
}

// Its first track gets all that came before, and a later one only how things stand.
void ScoreWriter::write_move(const Move& move) {
  constexpr std::size_t most_remembered = 4096;
  const score::Control& control = move.control;
  Player& player = players_[{control.layer->index, control.part}];
  for (const int track : player.tracks) {
    // A key that comes up with the pedal may have been rounded to a later tick.
    for (Sounding& note : control.is_pedal() ? std::span(sounding_) : std::span<Sounding>()) {
      if (note.seat.track.second == track &&
          note.off_at <= timeline_.tick_at(move.frame + timeline_.rate().frames(score::same_instant)))
        note.off_at = instant_;
    }
    if (control.is_pedal()) write_offs_until(instant_);
    tracks_[track].move(instant_, move.frame, control);
  }
  if (!player.tracks.empty() || player.moves.size() >= most_remembered)
    std::erase_if(player.moves,
                  [&](const Move& other) { return other.control.controller == control.controller; });
  player.moves.push_back({instant_, move.frame, control});
}

void ScoreWriter::write_offs_until(BeatTicks at) {
  std::ranges::stable_sort(sounding_, {}, &Sounding::off_at);
  auto note = sounding_.begin();
  for (; note != sounding_.end() && note->off_at <= at; ++note)
    track_of(note->seat).lift(note->off_at, note->seat.key.number);
  sounding_.erase(sounding_.begin(), note);
}

}  // namespace crosstown::midi
