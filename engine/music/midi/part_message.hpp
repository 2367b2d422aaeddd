// What a song says to its parts, apart from the notes.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "midi/song.hpp"

namespace crosstown::midi {

enum class Standard { general_midi, gs, xg };

struct PartMessage {
  enum class Kind : std::uint8_t { reset, drum_mode, program, control, bend };

  Kind kind = Kind::control;
  /// A reset is for all the channels of the port.
  PortChannel part;
  /// Of a controller.
  int number = 0;
  /// A reset's is a Standard, and a bend's has 14 bits.
  int value = 0;
  SongTicks start;
};

/// The reset or drum setting that the bytes after an F0 stand for, if any, on port 0 and at the start.
std::optional<PartMessage> system_exclusive_message(std::string_view bytes);

}  // namespace crosstown::midi
