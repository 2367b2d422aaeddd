// The packets of an MP3 file, which its standard calls frames.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "core/time.hpp"

namespace crosstown::instruments {

struct MpegHeader {
  int channels = 0;
  std::int64_t hertz = 0;
  Frames frames;
  std::int64_t bytes = 0;
  /// Where an encoder's own header would start, were this the first packet.
  std::int64_t side_info_end = 0;

  /// Empty unless the bytes open a packet that gives its size.
  static std::optional<MpegHeader> of(std::string_view opening);
  bool is_like(const MpegHeader& other) const {
    return channels == other.channels && hertz == other.hertz && frames == other.frames;
  }
};

/// It gives the same bits on every CPU.
class MpegPacketDecoder {
 public:
  MpegPacketDecoder();
  ~MpegPacketDecoder();

  void reset();
  /// Interleaved, and good until the next call. Empty if the packet is damaged, or draws on one that was not
  /// given.
  std::span<const float> decode(std::string_view packet);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace crosstown::instruments
