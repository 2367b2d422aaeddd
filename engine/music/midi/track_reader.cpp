#include "midi/track_reader.hpp"

#include <utf8.h>

#include <deque>

#include "core/numbers.hpp"

namespace crosstown::midi {

namespace {

using namespace std::string_view_literals;

PartMessage reset_to(Standard standard) {
  return {.kind = PartMessage::Kind::reset, .value = static_cast<int>(standard)};
}

PartMessage drum_mode(Channel channel, char mode) {
  return {.kind = PartMessage::Kind::drum_mode, .part = {.channel = channel}, .value = mode != 0 ? 1 : 0};
}

// The checksum is not read, since files that were edited by hand often have it wrong.
std::optional<PartMessage> gs_message(std::string_view body) {
  constexpr char use_for_rhythm_part = 0x15;
  if (body.starts_with("\x42\x12\x40\x00\x7F\x00"sv) || body.starts_with("\x42\x12\x00\x00\x7F"sv))
    return reset_to(Standard::gs);
  if (body.size() < 6 || !body.starts_with("\x42\x12\x40") || (body[3] & 0xF0) != 0x10 ||
      body[4] != use_for_rhythm_part)
    return {};
  // GS counts the drum channel first, and then the others in order.
  const int block = body[3] & 0x0F;
  if (block == 0) return drum_mode(drum_channel, body[5]);
  return drum_mode(block <= drum_channel ? block - 1 : block, body[5]);
}

std::optional<PartMessage> xg_message(std::string_view body) {
  constexpr char part_mode = 0x07;
  if (body.starts_with("\x4C\x00\x00\x7E"sv) || body.starts_with("\x4C\x00\x00\x7F"sv))
    return reset_to(Standard::xg);
  if (body.size() < 5 || !body.starts_with("\x4C\x08") || (body[2] & 0xF0) != 0 || body[3] != part_mode)
    return {};
  return drum_mode(body[2] & 0x0F, body[4]);
}

/// The reset or drum setting that the bytes after an F0 stand for, if any, on port 0 and at the start.
/// The second byte picks one device of several, and a song has only the one.
std::optional<PartMessage> system_exclusive_message(std::string_view bytes) {
  constexpr char universal = 0x7E;
  constexpr char roland = 0x41;
  constexpr char yamaha = 0x43;
  if (bytes.ends_with('\xF7')) bytes.remove_suffix(1);
  if (bytes.size() < 2) return {};
  const std::string_view body = bytes.substr(2);
  const bool turns_general_midi_on = body.starts_with("\x09\x01") || body.starts_with("\x09\x03");
  if (bytes[0] == universal && turns_general_midi_on) return reset_to(Standard::general_midi);
  if (bytes[0] == roland) return gs_message(body);
  if (bytes[0] == yamaha && (bytes[1] & 0xF0) == 0x10) return xg_message(body);
  return {};
}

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
      const auto message = first == 0xF0 ? system_exclusive_message(data) : std::nullopt;
      if (message) send(message->kind, message->part.channel, message->value);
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
    const auto kind = static_cast<Status>(status_ & 0xF0);
    const Channel channel = status_ & 0x0F;
    const int number = read_value(bytes);
    if (kind == Status::program) return send(PartMessage::Kind::program, channel, number);
    if (kind == Status::pressure) return send(PartMessage::Kind::pressure, channel, number);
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
