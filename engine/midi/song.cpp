#include "midi/song.hpp"

#include <algorithm>
#include <deque>
#include <map>

#include "core/limits.hpp"
#include "midi/byte_reader.hpp"

namespace crosstown::midi {
namespace {

struct TempoMark {
  FileTicks at;
  Micros beat;
};

constexpr Micros default_beat{500'000};

class TrackReader {
 public:
  TrackReader(int number, FileTicks start, Song& song, std::vector<TempoMark>& tempos)
      : number_(number), now_(start), song_(song), tempos_(tempos) {}

  /// Returns when the track ends.
  FileTicks read(ByteReader bytes) {
    for (bool goes_on = true; goes_on && !bytes.rest().empty();) {
      now_ += FileTicks{bytes.variable()};
      goes_on = read_event(bytes);
    }
    for (const auto& [key, notes] : held_) {
      for (const std::size_t note : notes) song_.notes[note].end = now_;
    }
    return now_;
  }

 private:
  // The specification lets meta and system events cancel running status, but real files run on through them.
  bool read_event(ByteReader& bytes) {
    const int first = ByteReader(bytes).byte();
    if (first < 0x80 && status_ == 0) fail("byte {}: data comes before any status", bytes.offset());
    if (first >= 0x80) bytes.byte();
    if (first == 0xFF) return read_meta(bytes);
    if (first == 0xF0 || first == 0xF7) {
      bytes.take(bytes.variable());
    } else if (first > 0xF0) {
      bytes.take(first == 0xF2 ? 2 : static_cast<int>(first == 0xF1 || first == 0xF3));
    } else {
      if (first >= 0x80) status_ = first;
      read_message(bytes);
    }
    return true;
  }

  bool read_meta(ByteReader& bytes) {
    const auto kind = static_cast<Meta>(bytes.byte());
    ByteReader data = bytes.part(bytes.variable());
    if (kind == Meta::tempo) tempos_.push_back({now_, {data.big_endian(3)}});
    return kind != Meta::end;
  }

  // Of two notes that overlap on one key, the first to start is the first to end.
  void read_message(ByteReader& bytes) {
    constexpr int channel_pressure = 0xD0;
    const auto kind = static_cast<Status>(status_ & 0xF0);
    const int pitch = bytes.byte() & 0x7F;
    if (kind == Status::program || (status_ & 0xF0) == channel_pressure) return;
    const int velocity = bytes.byte() & 0x7F;
    if (kind != Status::note_on && kind != Status::note_off) return;
    std::deque<std::size_t>& held = held_[{status_ & 0x0F, pitch}];
    if (kind == Status::note_on && velocity > 0) {
      held.push_back(song_.notes.size());
      song_.notes.push_back({number_, status_ & 0x0F, pitch, velocity, now_});
    } else if (!held.empty()) {
      song_.notes[held.front()].end = now_;
      held.pop_front();
    }
  }

  int number_;
  FileTicks now_;
  Song& song_;
  std::vector<TempoMark>& tempos_;
  int status_ = 0;
  std::map<std::pair<Channel, int>, std::deque<std::size_t>> held_;
};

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

// Time is summed as ticks times tempo, and divided once for each note, so no number of tempo events can make
// it drift.
void set_times(Song& song, std::vector<TempoMark> tempos, std::int64_t ticks_per_beat) {
  __extension__ using Exact = __int128;
  std::ranges::stable_sort(tempos, {}, &TempoMark::at);
  std::ranges::stable_sort(song.notes, {}, &SongNote::start);
  Exact elapsed = 0;
  TempoMark current{{}, default_beat};
  auto next = tempos.begin();
  for (SongNote& note : song.notes) {
    for (; next != tempos.end() && next->at <= note.start; current = *next++)
      elapsed += Exact{(next->at - current.at).count} * current.beat.count;
    const Exact time =
        (elapsed + Exact{(note.start - current.at).count} * current.beat.count) / ticks_per_beat;
    if (time > (limits::audio_length + limits::tail).count) fail("a note lies past the limit of 24 h");
    note.time = {static_cast<std::int64_t>(time)};
  }
}

// Under SMPTE time a "beat" is a second's worth of frames, and tempo events mean nothing. 29 stands
// for 29.97.
void set_smpte_times(Song& song, std::int64_t division) {
  const std::int64_t frames = 256 - (division >> 8);
  const Micros second = frames == 29 ? one_second * 1001 / 1000 : one_second;
  set_times(song, {{{}, second}}, (frames == 29 ? 30 : frames) * (division & 0xFF));
}

}  // namespace

Song read_song(std::string_view bytes) {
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

  Song song;
  std::vector<TempoMark> tempos;
  FileTicks start;
  for (int track = 0; track < tracks;) {
    const bool is_track = file.take(4) == "MTrk";
    const ByteReader chunk = file.part(file.big_endian(4));
    if (!is_track) continue;
    // The tracks of format 2 are pieces of their own, one after another.
    if (format == 2) tempos.push_back({start, default_beat});
    const FileTicks end = TrackReader(track++, start, song, tempos).read(chunk);
    if (format == 2) start = end;
  }
  is_smpte ? set_smpte_times(song, division) : set_times(song, std::move(tempos), division);
  return song;
}

}  // namespace crosstown::midi
