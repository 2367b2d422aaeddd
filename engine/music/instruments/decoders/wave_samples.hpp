// The encodings of WAV, AIFF and their kin, in which every block of bytes stands alone.
#pragma once

#include <span>
#include <string_view>

#include "core/time.hpp"

namespace crosstown::instruments {

enum class WaveEncoding { integer, unsigned_byte, floating, mu_law, a_law, ima_adpcm, microsoft_adpcm };

struct WaveSamples {
  WaveEncoding encoding = WaveEncoding::integer;
  bool is_big_endian = false;
  int channels = 0;
  /// A block is one frame, except in ADPCM.
  std::int64_t block_bytes = 0;

  std::int64_t sample_bytes() const { return block_bytes / channels; }
  /// Throws an Error unless samples of this size can be decoded.
  void require_supported() const;
  /// How many whole frames so many bytes hold.
  Frames frames_in(std::int64_t bytes) const;
  /// From the start of a block. `samples` has room for just the frames that the bytes hold.
  void decode(std::string_view bytes, std::span<double> samples) const;
};

}  // namespace crosstown::instruments
