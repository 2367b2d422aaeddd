#include "midi/score_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/match.hpp"
#include "midi/general_midi.hpp"

namespace crosstown::midi {
namespace {

constexpr BeatTicks until_released{std::numeric_limits<std::int64_t>::max()};
constexpr BeatTicks one_tick{1};

/// General MIDI's level goes with the square of the velocity.
int velocity_for(double gain) {
  constexpr double loudest_gain = 0.6;
  return static_cast<int>(
      std::clamp<std::int64_t>(nearest_whole(127 * std::sqrt(gain / loudest_gain)), 1, 127));
}

}  // namespace

void ScoreWriter::play(const score::Cue& cue) {
  if (cue.beat > instant_) {
    write_instant();
    instant_ = cue.beat;
  }
  conductor_.play(cue);
  match(
      cue.what, [&](const score::Note& note) { add_onset(note, cue.frame); },
      [&](const score::Release& early) { release(early, cue.frame); });
}

void ScoreWriter::finish(Frames length, ByteSink& sink) {
  write_instant();
  const BeatTicks end = std::max(instant_, clock_.tick_at(length));
  for (Sounding& note : sounding_) note.off_at = std::min(note.off_at, end);
  write_offs_until(end);
  write_file_header(static_cast<int>(tracks_.size()) + 1, sink);
  conductor_.finish(end, sink);
  for (auto& [key, track] : tracks_) track.finish(end, sink);
}

void ScoreWriter::add_onset(const score::Note& note, Frames frame) {
  if (note.layer == score::Layer::engine) return;
  const auto after = [&](Frames more) {
    return note.length ? std::max(instant_ + one_tick, clock_.tick_at(frame + *note.length + more))
                       : until_released;
  };
  const Channel channel = channels_.assign(note, after(note.fade_out));
  const Key key{channel, channel == drum_channel ? stand_in_for(note.sound).drum_key : *note.pitch};
  const TrackKey track{note.layer, note.layer == score::Layer::pulse ? note.group : GroupId{}};
  onsets_.push_back({note, {note.id, track, key, after(Frames{})}});
}

void ScoreWriter::release(const score::Release& release, Frames frame) {
  const auto shorten = [&](Sounding& note) {
    if (note.id != release.id) return;
    note.off_at = std::min(note.off_at, instant_);
    channels_.free_early(note.key.channel, clock_.tick_at(frame + release.fade));
  };
  for (Sounding& note : sounding_) shorten(note);
  for (Onset& onset : onsets_) shorten(onset.sounding);
}

// Players merge the events of one tick in track order. So onsets are written in that order,
// and a key that is struck again comes up a tick early.
void ScoreWriter::write_instant() {
  if (onsets_.empty()) return;
  std::ranges::stable_sort(onsets_, {}, [](const Onset& onset) { return onset.sounding.track; });
  for (const Onset& onset : onsets_) {
    const auto held = std::ranges::find(sounding_, onset.sounding.key, &Sounding::key);
    if (held != sounding_.end()) held->off_at = std::min(held->off_at, instant_ - one_tick);
  }
  write_offs_until(instant_);
  for (const auto& [note, sounding] : onsets_) {
    if (std::ranges::count(sounding_, sounding.key, &Sounding::key) > 0) continue;  // A unison is one key.
    Track& track = track_for(sounding.track);
    channels_.prepare(track, instant_, sounding.key.channel, note, clock_.rate());
    track.message(instant_, Status::note_on, sounding.key.channel,
                  {sounding.key.number, velocity_for(note.gain)});
    sounding_.push_back(sounding);
  }
  onsets_.clear();
}

void ScoreWriter::write_offs_until(BeatTicks at) {
  constexpr int default_release_velocity = 64;
  std::ranges::stable_sort(sounding_, {}, &Sounding::off_at);
  auto note = sounding_.begin();
  for (; note != sounding_.end() && note->off_at <= at; ++note) {
    track_for(note->track)
        .message(note->off_at, Status::note_off, note->key.channel,
                 {note->key.number, default_release_velocity});
  }
  sounding_.erase(sounding_.begin(), note);
}

Track& ScoreWriter::track_for(TrackKey key) {
  if (const auto found = tracks_.find(key); found != tracks_.end()) return found->second;
  const auto [layer, group] = key;
  const std::string name =
      group ? fmt::format("{} {}", name_of(layer), group.value) : std::string(name_of(layer));
  return tracks_.emplace(key, Track(name)).first->second;
}

}  // namespace crosstown::midi
