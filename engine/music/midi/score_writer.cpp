#include "midi/score_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/types.hpp"

namespace crosstown::midi {
namespace {

constexpr BeatTicks until_released{std::numeric_limits<std::int64_t>::max()};
constexpr BeatTicks one_tick{1};

}  // namespace

void ScoreWriter::play(const score::Cue& cue) {
  if (cue.beat > instant_) {
    write_instant();
    instant_ = cue.beat;
  }
  conductor_.play(cue);
  match(
      cue.what, [&](const score::Note& note) { add_onset(note, cue.frame); },
      [&](const score::Release& early) { release(early, cue.frame); },
      [&](const score::TempoChange& /*change*/) { follow_tempo(); });
}

void ScoreWriter::finish(Frames length, ByteSink& sink) {
  write_instant();
  const BeatTicks end = std::max(instant_, timeline_.tick_at(length));
  for (Sounding& note : sounding_) note.off_at = std::min(note.off_at, end);
  write_offs_until(end);
  write_file_header(static_cast<int>(tracks_.size()) + 1, sink);
  conductor_.finish(end, sink);
  for (auto& [key, track] : tracks_) track.finish(end, sink);
}

void ScoreWriter::add_onset(const score::Note& note, Frames frame) {
  if (note.layer->midi == score::MidiUse::none) return;
  const auto after = [&](Frames more) {
    return note.length ? std::max(instant_ + one_tick, timeline_.tick_at(frame + *note.length + more))
                       : until_released;
  };
  const int port =
      note.layer->is_built_in
          ? 0
          : ports_of_own_layers_.try_emplace(note.layer->index, std::ssize(ports_of_own_layers_) + 1)
                .first->second;
  const Channel channel = ports_[port].assign(note, after(note.fade_out));
  const Key key{port, channel, channel == drum_channel ? note.sound->drum_key : *note.pitch};
  const TrackKey track{note.layer->index, note.layer->is_split_by_group ? note.group : GroupId{}};
  onsets_.push_back({note,
                     {note.id, track, key, after(Frames{}),
                      note.length ? std::optional(frame + *note.length) : std::nullopt}});
}

void ScoreWriter::release(const score::Release& release, Frames frame) {
  const auto shorten = [&](Sounding& note) {
    if (note.id != release.id) return;
    note.off_at = std::min(note.off_at, instant_);
    ports_[note.key.port].free_early(note.key.channel, timeline_.tick_at(frame + release.fade));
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
    Track& track = track_for(sounding, *note.layer);
    ports_[sounding.key.port].prepare(track, instant_, sounding.key.channel, note, timeline_.rate());
    track.message(instant_, Status::note_on, sounding.key.channel,
                  {sounding.key.number, score::velocity_for(note.gain)});
    sounding_.push_back(sounding);
  }
  onsets_.clear();
}

void ScoreWriter::write_offs_until(BeatTicks at) {
  constexpr int default_release_velocity = 64;
  std::ranges::stable_sort(sounding_, {}, &Sounding::off_at);
  auto note = sounding_.begin();
  for (; note != sounding_.end() && note->off_at <= at; ++note) {
    tracks_.at(note->track)
        .message(note->off_at, Status::note_off, note->key.channel,
                 {note->key.number, default_release_velocity});
  }
  sounding_.erase(sounding_.begin(), note);
}

Track& ScoreWriter::track_for(const Sounding& note, const score::Layer& layer) {
  if (const auto found = tracks_.find(note.track); found != tracks_.end()) return found->second;
  const GroupId group = note.track.second;
  Track& track =
      tracks_.emplace(note.track, Track(group ? fmt::format("{} {}", layer.name, group.value) : layer.name))
          .first->second;
  if (note.key.port > 0) track.meta({}, Meta::port, big_endian(note.key.port, 1));
  return track;
}

}  // namespace crosstown::midi
