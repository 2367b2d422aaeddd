#include "midi/song.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "midi/parts.hpp"
#include "midi/track_reader.hpp"

namespace crosstown::midi {

void TempoMap::change(SongTicks at, Micros beat_length) {
  if (beat_length != spans_.back().beat_length)
    spans_.push_back({at, beat_length, spans_.back().elapsed_at(at)});
}

Micros TempoMap::time_at(SongTicks position) const {
  constexpr Micros latest = one_hour * 1000;
  const Span& span = *std::prev(std::ranges::upper_bound(spans_, position, {}, &Span::start));
  const Exact time = (span.elapsed_at(position) + beat_.count / 2) / beat_.count;
  return {static_cast<std::int64_t>(std::min(time, Exact{latest.count}))};
}

SongTicks TempoMap::position_at(Micros time) const {
  const Exact elapsed = Exact{time.count} * beat_.count;
  const Span& span = *std::prev(std::ranges::upper_bound(spans_, elapsed, {}, &Span::elapsed));
  const Exact ticks = (elapsed - span.elapsed + span.beat_length.count / 2) / span.beat_length.count;
  return span.start + SongTicks{static_cast<std::int64_t>(ticks)};
}

namespace {

ByteReader without_riff_wrapper(ByteReader file) {
  if (!file.rest().starts_with("RIFF")) return file;
  file.take(8);
  if (file.take(4) != "RMID") fail("byte 8: this RIFF file does not hold MIDI");
  for (;;) {
    const bool is_data = file.take(4) == "data";
    const std::int64_t size = file.little_endian(4);
    if (is_data) return file.part(size);
    file.take(size + size % 2);
  }
}

void merge_tracks(Draft& draft) {
  std::ranges::stable_sort(draft.song.notes, {}, &SongNote::start);
  std::ranges::stable_sort(draft.song.markers, {}, &Marker::start);
  std::ranges::stable_sort(draft.song.metres, {}, &Metre::start);
  std::ranges::stable_sort(draft.tempos, {}, &TempoMark::start);
  follow_parts(std::move(draft.messages), draft.end, draft.song);
}

// SMPTE ticks are plain time, so tempo events move no note, and only say where the beats lie. 29 stands
// for 29.97.
void convert_from_smpte(Draft& draft, std::int64_t division) {
  const std::int64_t frames = 256 - (division >> 8);
  TempoMap clock(one_file_tick * ((frames == 29 ? 30 : frames) * (division & 0xFF)));
  clock.change({}, frames == 29 ? one_second * 1001 / 1000 : one_second);
  Song& song = draft.song;
  song.tempo = TempoMap(one_file_tick * 960);
  const auto converted = [&](SongTicks ticks) { return song.tempo.position_at(clock.time_at(ticks)); };
  SongTicks latest;
  for (const TempoMark& mark : draft.tempos) {
    latest = std::max(latest, converted(mark.start));
    song.tempo.change(latest, mark.beat_length);
  }
  for (SongNote& note : song.notes) {
    note.start = converted(note.start);
    note.end = converted(note.end);
    note.damped = converted(note.damped);
  }
  for (auto& [part, changes] : song.changes) {
    for (ControllerChange& change : changes) change.start = converted(change.start);
  }
  for (Marker& marker : song.markers) marker.start = converted(marker.start);
  for (Metre& metre : song.metres) metre.start = converted(metre.start);
  for (SongTicks& end : song.track_ends) end = converted(end);
}

void set_times(Song& song) {
  const auto time_at = [&](SongTicks position) {
    const Micros time = song.tempo.time_at(position);
    if (time > limits::audio_length + limits::tail) fail("the song is past the limit of 24 h");
    return time;
  };
  for (SongNote& note : song.notes) note.time = time_at(note.start);
  if (!song.markers.empty()) time_at(song.markers.back().start);
}

// However dense the controllers are, a sounding note then costs no more than this allows. A pedal that
// comes up for an instant still damps, so it keeps that too.
void thin_changes(std::vector<ControllerChange>& changes, const TempoMap& tempo) {
  constexpr Micros slot = seconds(0.002);
  std::map<std::pair<theory::Controller, bool>, std::int64_t> next_slots;
  std::vector<ControllerChange> kept;
  std::ranges::reverse(changes);
  for (const ControllerChange& change : changes) {
    const bool is_pedal = change.controller == theory::controller::sustain ||
                          change.controller == theory::controller::sostenuto;
    const std::int64_t own = 1 + tempo.time_at(change.start) / slot;
    if (std::exchange(next_slots[{change.controller, is_pedal && change.value >= theory::half_way}], own) !=
        own)
      kept.push_back(change);
  }
  changes.assign(kept.rbegin(), kept.rend());
}

constexpr std::string_view track_tag = "MTrk";

// A chunk of another kind may have any name, so it shows only in that its length leads on to more.
bool is_between_chunks(ByteReader file) {
  constexpr int lengths_to_follow = 3;
  constexpr std::size_t header_bytes = 8;
  for (int count = 0; count < lengths_to_follow; ++count) {
    if (file.rest().empty() || file.rest().starts_with(track_tag)) break;
    if (file.rest().size() < header_bytes) return false;
    file.take(4);
    const std::size_t size = file.big_endian(4);
    if (size > file.rest().size()) return false;
    file.take(size);
  }
  return true;
}

// Writers miscount. A length is believed if it leads to the next chunk, cuts no event and takes in no track.
// Otherwise the track's own events show where it ends.
std::size_t true_track_length(ByteReader file, std::size_t stated) {
  const std::string_view rest = file.rest();
  const auto ends_at = [&](std::size_t size) {
    return size <= rest.size() && is_between_chunks(ByteReader(rest.substr(size)));
  };
  if (ends_at(stated)) {
    const std::string_view chunk = rest.substr(0, stated);
    const auto events = measure_events(ByteReader(chunk));
    if (events && chunk.find(track_tag, events->length) == std::string_view::npos) return stated;
  }
  const auto events = measure_events(file);
  if (!events || !events->is_complete) return stated;
  if (ends_at(events->length)) return events->length;
  const std::size_t past_padding = rest.find(track_tag, events->length);
  return past_padding != std::string_view::npos ? past_padding : events->length;
}

// The tracks of format 2 are pieces of their own, one after another.
void read_tracks(ByteReader file, std::int64_t count, bool are_pieces, Draft& draft) {
  SongTicks start;
  while (std::ssize(draft.song.track_names) < count) {
    if (file.rest().empty() && !draft.song.track_names.empty()) {
      draft.faults.emplace("the file ends with fewer tracks than its header counts", file.offset());
      break;
    }
    const bool is_track = file.take(4) == track_tag;
    const std::size_t stated = file.big_endian(4);
    const std::size_t size = is_track ? true_track_length(file, stated) : stated;
    if (size < stated) draft.faults.emplace("a track is shorter than its length says", file.offset() - 4);
    if (size > stated) draft.faults.emplace("a track is longer than its length says", file.offset() - 4);
    const ByteReader chunk = file.part(size);
    if (!is_track) continue;
    if (are_pieces) {
      draft.tempos.push_back({start, default_beat_length});
      draft.song.metres.push_back({start});
    }
    const SongTicks end = read_track(chunk, start, draft);
    draft.song.track_ends.push_back(end);
    if (are_pieces) start = end;
  }
  if (file.rest().starts_with(track_tag))
    draft.faults.emplace("tracks past those that the header counts are skipped", file.offset());
}

}  // namespace

Song read_song(std::string_view bytes, const Warn& warn) {
  if (bytes.size() > limits::midi_bytes) fail("the file is past the limit of 16 MiB");
  ByteReader file = without_riff_wrapper(ByteReader(bytes));
  if (file.take(4) != "MThd")
    fail("byte {}: this is not a MIDI file, which begins with MThd", file.offset() - 4);
  ByteReader header = file.part(file.big_endian(4));
  const std::int64_t format = header.big_endian(2);
  const std::int64_t tracks = header.big_endian(2);
  const std::int64_t division = header.big_endian(2);
  const bool is_smpte = division >= 0x8000;
  if (format > 2) fail("byte {}: MIDI format {} is not 0, 1 or 2", header.offset() - 6, format);
  if ((is_smpte ? division & 0xFF : division) == 0)
    fail("byte {}: the time division is zero", header.offset() - 2);

  Draft draft{{TempoMap(one_file_tick * division)}};
  read_tracks(file, tracks, format == 2, draft);
  for (const auto& [fault, offset] : draft.faults) warn(fmt::format("byte {}: {}", offset, fault));
  merge_tracks(draft);
  if (is_smpte) {
    convert_from_smpte(draft, division);
  } else {
    for (const TempoMark& mark : draft.tempos) draft.song.tempo.change(mark.start, mark.beat_length);
  }
  set_times(draft.song);
  for (auto& part : draft.song.changes) thin_changes(part.second, draft.song.tempo);
  return std::move(draft.song);
}

Song load_song(const Assets& assets, const std::filesystem::path& path, const Warn& warn) {
  const std::string bytes = assets.read_start(path, limits::midi_bytes + 1);
  const auto warn_of_file = [&](const std::string& message) { warn(path.string() + ": " + message); };
  return at_place({path.string()}, [&] { return read_song(bytes, warn_of_file); });
}

}  // namespace crosstown::midi
