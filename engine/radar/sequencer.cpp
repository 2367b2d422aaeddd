#include "radar/sequencer.hpp"

#include <set>

namespace crosstown::radar {

constexpr std::string_view marker_track = "marker";

std::vector<std::string_view> Sequencer::names() const {
  std::set<std::string_view> names{marker_track};
  for (const Track& track : chart_.tracks) {
    names.insert({track.name, track.payload.label});
    if (track.name.empty()) names.insert(chart_.song.track_names.begin(), chart_.song.track_names.end());
  }
  for (const midi::Marker& marker : chart_.song.markers) names.insert(marker.text);
  names.erase("");
  return {names.begin(), names.end()};
}

void Sequencer::advance(Frames length) {
  const Frames start = std::exchange(position_, position_ + length);
  for (;;) {
    const std::optional<Moment> marker = next_marker();
    const std::optional<Moment> beat = next_beat();
    const bool is_marker = marker && (!beat || marker->frame <= beat->frame);
    const std::optional<Moment>& next = is_marker ? marker : beat;
    if (!next || next->frame >= position_.count) return;
    ++(is_marker ? told_markers_ : told_beats_);
    listeners_.tell(*next, start);
  }
}

std::optional<Moment> Sequencer::next_marker() const {
  if (told_markers_ == chart_.song.markers.size()) return std::nullopt;
  const midi::Marker& marker = chart_.song.markers[told_markers_];
  return moment_at(marker.start, marker_track, marker.text);
}

std::optional<Moment> Sequencer::next_beat() const {
  if (told_beats_ == chart_.beats.size()) return std::nullopt;
  const Beat& beat = chart_.beats[told_beats_];
  const midi::SongNote& note = chart_.note_of(beat);
  Moment moment = moment_at(note.start, chart_.track_name(beat), chart_.payload_of(beat).label);
  moment.pitch = note.pitch;
  moment.gain = note.velocity / 127.0;
  moment.payload = ratio(chart_.payload_of(beat).chance_for(note), percent(1));
  return moment;
}

Moment Sequencer::moment_at(midi::SongTicks position, std::string_view track, std::string_view label) const {
  const midi::TempoMap& tempo = chart_.song.tempo;
  return {.track = track,
          .label = label,
          .frame = rate_.frames(tempo.time_at(position)).count,
          .beat = ratio(position, tempo.beat())};
}

}  // namespace crosstown::radar
