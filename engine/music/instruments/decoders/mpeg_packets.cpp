#include "instruments/decoders/mpeg_packets.hpp"

#include <array>

// Of miniaudio, only its copy of minimp3 is used. With every function static, the compiler drops the rest,
// and nothing can clash with a game's own copy. This file is compiled apart, so that its macros reach no
// other.
#define MINIAUDIO_IMPLEMENTATION
#define MA_API static
#define MA_NO_DEVICE_IO
#define MA_NO_ENCODING
#define MA_NO_ENGINE
#define MA_NO_FLAC
#define MA_NO_GENERATION
#define MA_NO_NODE_GRAPH
#define MA_NO_RESOURCE_MANAGER
#define MA_NO_RUNTIME_LINKING
#define MA_NO_THREADING
#define MA_NO_WAV
#define MA_DR_MP3_FLOAT_OUTPUT
// The code for each kind of CPU adds in its own order.
#define MA_DR_MP3_NO_SIMD
#include <miniaudio.h>

namespace crosstown::instruments {

std::optional<MpegHeader> MpegHeader::of(std::string_view opening) {
  const auto* const header = reinterpret_cast<const ma_uint8*>(opening.data());
  if (opening.size() < 4 || ma_dr_mp3_hdr_valid(header) == 0) return std::nullopt;
  const int bytes = ma_dr_mp3_hdr_frame_bytes(header, 0);
  if (bytes == 0) return std::nullopt;
  const bool is_mono = header[3] >> 6 == 3;
  const bool is_first_version = (header[1] & 8) != 0;
  return MpegHeader{.channels = is_mono ? 1 : 2,
                    .hertz = ma_dr_mp3_hdr_sample_rate_hz(header),
                    .frames = {ma_dr_mp3_hdr_frame_samples(header)},
                    .bytes = bytes + ma_dr_mp3_hdr_padding(header),
                    .side_info_end = 4 + (is_first_version ? (is_mono ? 17 : 32) : (is_mono ? 9 : 17))};
}

struct MpegPacketDecoder::State {
  ma_dr_mp3dec decoder;
  std::array<float, MA_DR_MP3_MAX_SAMPLES_PER_FRAME> samples;
};

MpegPacketDecoder::MpegPacketDecoder() : state_(std::make_unique<State>()) {}
MpegPacketDecoder::~MpegPacketDecoder() = default;

void MpegPacketDecoder::reset() { ma_dr_mp3dec_init(&state_->decoder); }

std::span<const float> MpegPacketDecoder::decode(std::string_view packet) {
  ma_dr_mp3dec_frame_info info{};
  const int frames =
      ma_dr_mp3dec_decode_frame(&state_->decoder, reinterpret_cast<const ma_uint8*>(packet.data()),
                                static_cast<int>(packet.size()), state_->samples.data(), &info);
  return std::span(state_->samples).first(frames * info.channels);
}

}  // namespace crosstown::instruments
