// One track of a Standard MIDI File. It spools to a temporary file, so memory does not grow with the music.
#pragma once

#include <cstdint>
#include <cstdio>
#include <initializer_list>
#include <memory>
#include <span>

#include "core/bytes.hpp"
#include "core/time.hpp"

namespace crosstown::midi {

/// From 0, so General MIDI's "channel 10" is 9.
using Channel = int;
inline constexpr Channel drum_channel = 9;
inline constexpr int bend_centre = 8192;

enum class Status : std::uint8_t {
  note_off = 0x80,
  note_on = 0x90,
  control = 0xB0,
  program = 0xC0,
  pressure = 0xD0,
  bend = 0xE0
};
enum class Meta : std::uint8_t {
  text = 1,
  name = 3,
  marker = 6,
  cue_point = 7,
  port = 0x21,
  end = 0x2F,
  tempo = 0x51,
  metre = 0x58,
  key = 0x59
};

/// Times never decrease.
class Track {
 public:
  explicit Track(std::string_view name);

  void message(BeatTicks at, Status status, Channel channel, std::initializer_list<int> data);
  void meta(BeatTicks at, Meta kind, std::string_view data);
  /// `data` is without the bytes that open and close it.
  void system_exclusive(BeatTicks at, std::string_view data);

  /// Ends the track at `end` and writes its chunk.
  void finish(BeatTicks end, ByteSink& sink);

 private:
  void wait_until(BeatTicks at);
  void append(std::string_view bytes);

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> spool_;
  std::int64_t size_ = 0;
  BeatTicks now_;
};

std::string big_endian(std::int64_t value, int bytes);

}  // namespace crosstown::midi
