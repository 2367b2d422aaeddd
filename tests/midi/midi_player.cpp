#include "midi/midi_player.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

namespace crosstown::midi {
namespace {

struct Bytes {
  std::string_view rest;

  std::string_view take(std::size_t count) {
    return std::exchange(rest, rest.substr(count)).substr(0, count);
  }
  int number(int count) {
    int value = 0;
    for (const unsigned char byte : take(count)) value = value << 8 | byte;
    return value;
  }
  int variable() {
    for (int value = 0;;) {
      const int byte = number(1);
      value = value << 7 | (byte & 0x7F);
      if (byte < 0x80) return value;
    }
  }
};

struct Message {
  std::int64_t tick;
  int track;
  int status;
  int first;
  Bytes data;
};

struct Strip {
  int program = -1;
  int pan = -1;
  int bend = 8192;
  int bend_range = 0;
  std::array<int, 2> rpn{127, 127};
  std::set<int> down;

  void control(int controller, int value) {
    if (controller == 10) pan = value;
    if (controller == 100 || controller == 101) rpn[controller - 100] = value;
    if (controller == 6 && rpn == std::array{0, 0}) bend_range = value;
  }
};

void read_track(Bytes body, int track, std::vector<Message>& messages) {
  for (std::int64_t tick = 0; !body.rest.empty();) {
    tick += body.variable();
    const int status = body.number(1);
    const int first = body.number(1);
    const int length = status == 0xFF ? body.variable() : static_cast<int>(status >> 4 != 0xC);
    messages.push_back({tick, track, status, first, {body.take(length)}});
  }
}

void play_message(Message message, double second, int port, Strip& strip, Playback& heard) {
  const int kind = message.status >> 4;
  if (kind == 0x8) strip.down.erase(message.first);
  if (kind == 0xB) strip.control(message.first, message.data.number(1));
  if (kind == 0xB && message.first == 10) heard.panned_while_down += static_cast<int>(strip.down.size());
  if (kind == 0xC) {
    strip.program = message.first;
    ++heard.program_changes[heard.tracks[message.track]];
  }
  if (kind == 0xE) {
    strip.bend = message.first | message.data.number(1) << 7;
    heard.bent_while_down += static_cast<int>(strip.down.size());
  }
  if (kind != 0x9) return;
  heard.overlaps += strip.down.insert(message.first).second ? 0 : 1;
  heard.notes.push_back({heard.tracks[message.track], second, message.status & 15, message.first,
                         strip.program, strip.pan, (strip.bend - 8192) / 8192.0 * 100 * strip.bend_range,
                         port, message.data.number(1)});
}

}  // namespace

Playback play_back(const std::string& bytes, std::optional<int> solo) {
  Bytes file{bytes};
  file.take(8);
  Playback heard{.format = file.number(2)};
  heard.tracks.resize(file.number(2));
  const double ticks_per_beat = file.number(2);
  std::vector<Message> messages;
  for (int track = 0; track < std::ssize(heard.tracks); ++track) {
    file.take(4);
    const Bytes body{file.take(file.number(4))};
    if (track == 0 || track == solo.value_or(track)) read_track(body, track, messages);
  }
  std::ranges::stable_sort(messages, {}, &Message::tick);

  std::map<std::pair<int, int>, Strip> strips;
  std::vector<int> ports(heard.tracks.size());
  double second = 0;
  double beat_seconds = 0.5;
  std::int64_t tick = 0;
  for (Message& message : messages) {
    second +=
        static_cast<double>(message.tick - std::exchange(tick, message.tick)) / ticks_per_beat * beat_seconds;
    if (message.status != 0xFF) {
      const int port = ports[message.track];
      play_message(message, second, port, strips[{port, message.status & 15}], heard);
      continue;
    }
    if (message.first == 3) heard.tracks[message.track] = message.data.rest;
    if (message.first == 6) heard.markers.emplace_back(message.data.rest);
    if (message.first == 0x21) ports[message.track] = message.data.number(1);
    if (message.first == 0x51) beat_seconds = message.data.number(3) / 1e6;
  }
  for (const auto& [place, strip] : strips) heard.hanging += static_cast<int>(strip.down.size());
  heard.seconds = second;
  return heard;
}

}  // namespace crosstown::midi
