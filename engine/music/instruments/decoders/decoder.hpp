// What each format of audio gives to `AudioReader`. Errors give only the cause.
//
// Games link these, so they may use only libraries with permissive licences.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/error.hpp"
#include "core/time.hpp"
#include "instruments/decoders/file_window.hpp"

namespace crosstown::instruments {

struct AudioFormat {
  int channels = 0;
  SampleRate rate;
  bool has_16_bits = false;
  bool seeks_exactly = true;
};

class Decoder {
 public:
  Decoder() = default;
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  virtual ~Decoder() = default;

  /// Fills an empty block with the next few frames, interleaved. It stays empty only at the end.
  virtual void decode(std::vector<double>& block) = 0;

  /// Empty if the file does not say.
  virtual std::optional<Frames> length() = 0;
  /// Goes to this frame or an earlier one, and returns which. Nothing that it has read before counts.
  virtual Frames seek_before(Frames frame) = 0;

  /// Whether the file itself says that it held more than these frames.
  virtual bool is_cut_off(Frames decoded) const = 0;

  AudioFormat format;
};

// Each of these returns null for a file of another format.

/// WAV, RF64, Wave64, AIFF, CAF and AU.
std::unique_ptr<Decoder> open_wave(FileWindow file);
std::unique_ptr<Decoder> open_flac(FileWindow file);
/// One stream of Vorbis or Opus, or a chain of them.
std::unique_ptr<Decoder> open_ogg(FileWindow file);

/// MP3, and the two layers before it, after up to so many bytes of anything else.
std::unique_ptr<Decoder> open_mpeg(FileWindow file, std::int64_t most_junk);

// These take one link of a chain, whose codec is known.
std::unique_ptr<Decoder> open_vorbis(FileWindow link);
std::unique_ptr<Decoder> open_opus(FileWindow link);

/// Where any ID3 tags that begin at this byte end.
std::int64_t past_id3_tags(FileWindow& file, std::int64_t start);

[[noreturn]] inline void refuse_as_not_audio() {
  fail("it is not audio, or is damaged; if it is in a rare format, convert it to WAV or FLAC");
}

[[noreturn]] inline void refuse_encoding(std::string_view name) {
  fail("its encoding, {}, is not supported; convert it to FLAC, or to WAV with PCM or float samples", name);
}

[[noreturn]] inline void refuse_seek(Frames frame) {
  fail("it is damaged or cut off before frame {}", frame.count);
}

}  // namespace crosstown::instruments
