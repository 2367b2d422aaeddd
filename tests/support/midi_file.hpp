// Makes small MIDI files, at 96 ticks a beat unless told otherwise.
#pragma once

#include <map>
#include <string>

#include "midi/track.hpp"

namespace crosstown {

class MidiTrack {
 public:
  /// Channels count from 1.
  MidiTrack& note(int tick, int pitch = 60, int velocity = 100, int channel = 1) {
    add(tick, bytes({0x8F + channel, pitch, velocity}));
    return add(tick + 12, bytes({0x7F + channel, pitch, 0}));
  }
  MidiTrack& held(int tick, int length, int pitch = 60, int channel = 1) {
    add(tick, bytes({0x8F + channel, pitch, 100}));
    return add(tick + length, bytes({0x7F + channel, pitch, 0}));
  }
  MidiTrack& control(int tick, int number, int value, int channel = 1) {
    return add(tick, bytes({0xAF + channel, number, value}));
  }
  MidiTrack& program(int tick, int number, int channel = 1) {
    return add(tick, bytes({0xBF + channel, number}));
  }
  /// From -8192 to 8191.
  MidiTrack& bend(int tick, int amount, int channel = 1) {
    return add(tick, bytes({0xDF + channel, (amount + 8192) % 128, (amount + 8192) / 128}));
  }
  /// The bytes between F0 and F7.
  MidiTrack& system_exclusive(int tick, std::initializer_list<int> data) {
    return add(tick, bytes({0xF0, static_cast<int>(data.size()) + 1}) + bytes(data) + bytes({0xF7}));
  }
  MidiTrack& port(int number) { return meta(0, 0x21, bytes({number})); }
  MidiTrack& tempo(int tick, int microseconds) { return meta(tick, 0x51, midi::big_endian(microseconds, 3)); }
  MidiTrack& metre(int tick, int numerator, int halvings) {
    return meta(tick, 0x58, bytes({numerator, halvings, 24, 8}));
  }
  MidiTrack& name(const std::string& text) { return meta(0, 3, text); }
  MidiTrack& marker(int tick, const std::string& text) { return meta(tick, 6, text); }

  std::string chunk() const {
    std::string data;
    int now = 0;
    for (const auto& [tick, event] : events_) {
      const int wait = tick - std::exchange(now, tick);
      data += bytes({0x80 | wait >> 21, 0x80 | wait >> 14, 0x80 | wait >> 7, wait & 0x7F}) + event;
    }
    return "MTrk" + midi::big_endian(std::ssize(data), 4) + data;
  }

 private:
  static std::string bytes(std::initializer_list<int> values) { return {values.begin(), values.end()}; }
  MidiTrack& meta(int tick, int kind, const std::string& data) {
    return add(tick, bytes({0xFF, kind, static_cast<int>(data.size())}) + data);
  }
  MidiTrack& add(int tick, const std::string& event) {
    events_.emplace(tick, event);
    return *this;
  }

  std::multimap<int, std::string> events_;
};

inline std::string midi_file(std::initializer_list<MidiTrack> tracks, int division = 96, int format = 1) {
  std::string file = "MThd" + midi::big_endian(6, 4) + midi::big_endian(format, 2) +
                     midi::big_endian(std::ssize(tracks), 2) + midi::big_endian(division, 2);
  for (const MidiTrack& track : tracks) file += track.chunk();
  return file;
}

/// A note every `gap` ticks.
inline MidiTrack steady_notes(int count, int gap, int velocity = 100) {
  MidiTrack track;
  for (int index = 0; index < count; ++index) track.note(index * gap, 60, velocity);
  return track;
}

}  // namespace crosstown
