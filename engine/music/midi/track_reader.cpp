#include "midi/track_reader.hpp"

#include <utf8.h>

#include <deque>
#include <map>

#include "core/numbers.hpp"

namespace crosstown::midi {

namespace {

/// MIDI does not say how text is encoded, so what is not UTF-8 is replaced. Some programs end it with a NUL.
std::string text_in(const ByteReader& data) {
  constexpr std::size_t most_bytes = 256;
  const std::string_view bytes = data.rest().substr(0, std::min(most_bytes, data.rest().find('\0')));
  return std::string(trimmed(utf8::replace_invalid(std::string(bytes))));
}

class TrackReader {
 public:
  TrackReader(SongTicks start, Draft& draft)
      : number_(static_cast<int>(draft.song.track_names.size())),
        now_(start),
        draft_(draft),
        song_(draft.song) {}

  SongTicks read(ByteReader bytes) {
    read_events(bytes);
    for (const auto& [key, notes] : held_) {
      for (const std::size_t note : notes) song_.notes[note].end = now_;
    }
    song_.track_names.push_back(name_.empty() ? fmt::format("track {}", number_ + 1) : name_);
    draft_.end = std::max(draft_.end, now_);
    return now_;
  }

  /// False if the bytes run out before the track shows its end.
  bool read_events(ByteReader& bytes) {
    // The length that follows the name begins with a zero, in any file within the limit.
    constexpr std::string_view next_track{"MTrk\0", 5};
    while (!bytes.rest().starts_with(next_track)) {
      if (bytes.rest().empty()) return false;
      now_ += one_file_tick * bytes.variable();
      if (!read_event(bytes)) break;
    }
    return true;
  }

 private:
  // The specification lets meta and system events cancel running status, but real files run on through them.
  bool read_event(ByteReader& bytes) {
    const int first = ByteReader(bytes).byte();
    if (first < 0x80 && status_ == 0) fail("byte {}: data comes before any status", bytes.offset());
    if (first >= 0x80) bytes.byte();
    if (first == 0xFF) return read_meta(bytes);
    if (first == 0xF0 || first == 0xF7) {
      const std::string_view data = bytes.take(bytes.variable());
      if (first == 0xF0) read_system_exclusive(data);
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
    const ByteReader data = bytes.part(bytes.variable());
    const bool is_nonsense =
        (kind == Meta::tempo && !read_tempo(data)) || (kind == Meta::metre && !read_metre(data));
    if (is_nonsense) draft_.faults.emplace("an impossible tempo or metre is skipped", data.offset());
    if (kind == Meta::name && name_.empty()) name_ = text_in(data);
    if (kind == Meta::marker) song_.markers.push_back({now_, number_, text_in(data)});
    if (kind == Meta::port && !data.rest().empty()) port_ = ByteReader(data).byte();
    return kind != Meta::end;
  }

  void read_system_exclusive(std::string_view data) {
    if (const auto message = system_exclusive_message(data))
      send(message->kind, message->part.channel, message->value);
  }

  void send(PartMessage::Kind kind, Channel channel, int value, int number = 0) {
    draft_.messages.push_back({kind, {port_, channel}, number, value, now_});
  }

  bool read_tempo(ByteReader data) {
    const Micros beat_length{data.rest().size() < 3 ? 0 : data.big_endian(3)};
    if (beat_length == Micros{}) return false;
    draft_.tempos.push_back({now_, beat_length});
    return true;
  }

  bool read_metre(ByteReader data) {
    constexpr int most_halvings = 8;
    if (data.rest().size() < 2) return false;
    const int numerator = data.byte();
    const int halvings = data.byte();
    if (numerator == 0 || halvings > most_halvings) return false;
    song_.metres.push_back({now_, numerator, 1 << halvings});
    return true;
  }

  int read_value(ByteReader& bytes) {
    const int value = bytes.byte();
    if (value > 127) draft_.faults.emplace("a value over 127 is taken as 127", bytes.offset() - 1);
    return std::min(value, 127);
  }

  void read_message(ByteReader& bytes) {
    constexpr int channel_pressure = 0xD0;
    const auto kind = static_cast<Status>(status_ & 0xF0);
    const Channel channel = status_ & 0x0F;
    const int number = read_value(bytes);
    if (kind == Status::program) return send(PartMessage::Kind::program, channel, number);
    if ((status_ & 0xF0) == channel_pressure) return;
    const int value = read_value(bytes);
    if (kind == Status::control) send(PartMessage::Kind::control, channel, value, number);
    if (kind == Status::bend) send(PartMessage::Kind::bend, channel, value * 128 + number);
    if (kind == Status::note_on) move_key(channel, number, value);
    if (kind == Status::note_off) move_key(channel, number, 0);
  }

  // Of two notes that overlap on one key, the first to start is the first to end.
  void move_key(Channel channel, int pitch, int velocity) {
    std::deque<std::size_t>& held = held_[{channel, pitch}];
    if (velocity > 0) {
      held.push_back(song_.notes.size());
      song_.notes.push_back({.track = number_,
                             .channel = channel,
                             .pitch = pitch,
                             .velocity = velocity,
                             .start = now_,
                             .port = port_});
    } else if (!held.empty()) {
      song_.notes[held.front()].end = now_;
      held.pop_front();
    }
  }

  int number_;
  SongTicks now_;
  Draft& draft_;
  Song& song_;
  std::string name_;
  int status_ = 0;
  int port_ = 0;
  std::map<std::pair<Channel, int>, std::deque<std::size_t>> held_;
};

}  // namespace

SongTicks read_track(ByteReader bytes, SongTicks start, Draft& draft) {
  return TrackReader(start, draft).read(bytes);
}

std::optional<EventSpan> measure_events(ByteReader bytes) {
  const std::size_t start = bytes.offset();
  Draft scratch{{TempoMap(one_file_tick)}};
  try {
    const bool is_complete = TrackReader({}, scratch).read_events(bytes);
    return EventSpan{bytes.offset() - start, is_complete};
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace crosstown::midi
