#include "instruments/decoders/wave_samples.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "core/bytes.hpp"
#include "instruments/decoders/decoder.hpp"

namespace crosstown::instruments {
namespace {

/// The bytes of one sample, at the top of a word.
template <int Bytes, bool IsBigEndian>
std::uint64_t sample_word(const char* bytes) {
  const std::uint64_t highest = static_cast<std::uint8_t>(bytes[IsBigEndian ? 0 : Bytes - 1]);
  if constexpr (Bytes == 1) return highest << 56;
  else return highest << 56 | sample_word<Bytes - 1, IsBigEndian>(bytes + (IsBigEndian ? 1 : 0)) >> 8;
}

template <int Bytes>
void convert_words(const char* bytes, bool is_big_endian, std::span<double> samples, auto value_of) {
  for (double& sample : samples) {
    sample = value_of(is_big_endian ? sample_word<Bytes, true>(bytes) : sample_word<Bytes, false>(bytes));
    bytes += Bytes;
  }
}

constexpr auto from_integer = [](std::uint64_t word) {
  return static_cast<std::int32_t>(word >> 32) * 0x1p-31;
};
constexpr auto from_unsigned = [](std::uint64_t word) { return from_integer(word ^ std::uint64_t{1} << 63); };
constexpr auto from_double = [](std::uint64_t word) { return std::bit_cast<double>(word); };
constexpr auto from_float = [](std::uint64_t word) -> double {
  return std::bit_cast<float>(static_cast<std::uint32_t>(word >> 32));
};

// The two laws of G.711 have a sign, three bits of exponent and four of mantissa.
constexpr auto from_mu_law = [](std::uint64_t word) {
  constexpr int bias = 0x84;
  const auto code = static_cast<int>(~word >> 56);
  const int size = (((code & 15) * 8 + bias) << (code >> 4 & 7)) - bias;
  return (code >= 128 ? -size : size) * 0x1p-15;
};
constexpr auto from_a_law = [](std::uint64_t word) {
  const int code = static_cast<int>(word >> 56) ^ 0x55;
  const int exponent = code >> 4 & 7;
  const int mantissa = (code & 15) * 16 + 8;
  const int size = exponent == 0 ? mantissa : (mantissa + 256) << (exponent - 1);
  return (code >= 128 ? size : -size) * 0x1p-15;
};

// An ADPCM block opens with the state of each channel, which holds its first samples. Each later sample has
// four bits.
constexpr int ima_state_bytes = 4;
constexpr int microsoft_state_bytes = 7;

int clamped_to_16_bits(int sample) { return std::clamp(sample, -32'768, 32'767); }

int signed_16_bits_at(std::string_view block, int start) {
  return static_cast<std::int16_t>(ByteReader(block.substr(start)).little_endian(2));
}

// The channels take turns, with eight samples each.
void decode_ima(std::string_view block, int channel, int channels, std::span<double> samples) {
  static constexpr std::array<std::int16_t, 89> steps{
      7,    8,     9,     10,    11,    12,    13,    14,    16,    17,    19,    21,    23,    25,   28,
      31,   34,    37,    41,    45,    50,    55,    60,    66,    73,    80,    88,    97,    107,  118,
      130,  143,   157,   173,   190,   209,   230,   253,   279,   307,   337,   371,   408,   449,  494,
      544,  598,   658,   724,   796,   876,   963,   1060,  1166,  1282,  1411,  1552,  1707,  1878, 2066,
      2272, 2499,  2749,  3024,  3327,  3660,  4026,  4428,  4871,  5358,  5894,  6484,  7132,  7845, 8630,
      9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767};
  int sample = signed_16_bits_at(block, ima_state_bytes * channel);
  int index = static_cast<std::uint8_t>(block[ima_state_bytes * channel + 2]);
  samples[channel] = sample * 0x1p-15;
  for (int count = 0; count + 1 < std::ssize(samples) / channels; ++count) {
    const int code = block[4 * ((1 + count / 8) * channels + channel) + count % 8 / 2] >> count % 2 * 4 & 15;
    index = std::clamp<int>(index, 0, steps.size() - 1);
    const int step = steps[index];
    const int change =
        step / 8 + (code & 1) * (step / 4) + (code >> 1 & 1) * (step / 2) + (code >> 2 & 1) * step;
    sample = clamped_to_16_bits(code >= 8 ? sample - change : sample + change);
    index += (code & 4) == 0 ? -1 : 2 + 2 * (code & 3);
    samples[(count + 1) * channels + channel] = sample * 0x1p-15;
  }
}

void decode_microsoft(std::string_view block, int channel, int channels, std::span<double> samples) {
  static constexpr std::array<std::array<int, 2>, 7> predictors{
      {{256, 0}, {512, -256}, {0, 0}, {192, 64}, {240, 0}, {460, -208}, {392, -232}}};
  static constexpr std::array growth_by_size{230, 230, 230, 230, 307, 409, 512, 614, 768};
  const std::size_t predictor = static_cast<std::uint8_t>(block[channel]);
  if (predictor >= predictors.size()) fail("it is damaged: a block names no ADPCM predictor");
  int step = signed_16_bits_at(block, channels + 2 * channel);
  int last = signed_16_bits_at(block, 3 * channels + 2 * channel);
  int before = signed_16_bits_at(block, 5 * channels + 2 * channel);
  samples[channel] = before * 0x1p-15;
  samples[channels + channel] = last * 0x1p-15;
  for (int count = channel; count + 2 * channels < std::ssize(samples); count += channels) {
    const int bits = block[microsoft_state_bytes * channels + count / 2] >> (1 - count % 2) * 4 & 15;
    const int code = (bits ^ 8) - 8;
    const int expected = (last * predictors[predictor][0] + before * predictors[predictor][1]) >> 8;
    before = last;
    last = clamped_to_16_bits(expected + code * step);
    step = std::clamp(step * growth_by_size[std::abs(code)] >> 8, 16, 1 << 20);
    samples[2 * channels + count] = last * 0x1p-15;
  }
}

void decode_adpcm(const WaveSamples& kind, std::string_view bytes, std::span<double> samples) {
  const auto decode = kind.encoding == WaveEncoding::ima_adpcm ? decode_ima : decode_microsoft;
  while (!samples.empty()) {
    const std::string_view block = bytes.substr(0, kind.block_bytes);
    const std::size_t count = kind.frames_in(std::ssize(block)).count * kind.channels;
    for (int channel = 0; channel < kind.channels; ++channel)
      decode(block, channel, kind.channels, samples.first(count));
    bytes.remove_prefix(block.size());
    samples = samples.subspan(count);
  }
}

std::int64_t frames_in_block(const WaveSamples& kind, std::int64_t bytes) {
  const std::int64_t each = bytes / kind.channels;
  if (kind.encoding == WaveEncoding::ima_adpcm) return each < ima_state_bytes ? 0 : 1 + 8 * (each / 4 - 1);
  if (kind.encoding == WaveEncoding::microsoft_adpcm)
    return each < microsoft_state_bytes ? 0 : 2 + 2 * bytes / kind.channels - 2 * microsoft_state_bytes;
  return bytes == kind.block_bytes ? 1 : 0;
}

}  // namespace

void WaveSamples::require_supported() const {
  if (channels < 1 || block_bytes < channels || frames_in_block(*this, block_bytes) == 0)
    refuse_as_not_audio();
  const std::int64_t bytes = sample_bytes();
  if (encoding == WaveEncoding::integer && bytes > 4) refuse_encoding(fmt::format("{}-bit PCM", 8 * bytes));
  if (encoding == WaveEncoding::floating && bytes != 4 && bytes != 8)
    refuse_encoding(fmt::format("{}-bit float", 8 * bytes));
}

Frames WaveSamples::frames_in(std::int64_t bytes) const {
  return {bytes / block_bytes * frames_in_block(*this, block_bytes) +
          frames_in_block(*this, bytes % block_bytes)};
}

void WaveSamples::decode(std::string_view bytes, std::span<double> samples) const {
  const char* const first = bytes.data();
  switch (encoding) {
    case WaveEncoding::integer:
      if (sample_bytes() == 1) return convert_words<1>(first, is_big_endian, samples, from_integer);
      if (sample_bytes() == 2) return convert_words<2>(first, is_big_endian, samples, from_integer);
      if (sample_bytes() == 3) return convert_words<3>(first, is_big_endian, samples, from_integer);
      return convert_words<4>(first, is_big_endian, samples, from_integer);
    case WaveEncoding::floating:
      if (sample_bytes() == 4) return convert_words<4>(first, is_big_endian, samples, from_float);
      return convert_words<8>(first, is_big_endian, samples, from_double);
    case WaveEncoding::unsigned_byte: return convert_words<1>(first, is_big_endian, samples, from_unsigned);
    case WaveEncoding::mu_law: return convert_words<1>(first, is_big_endian, samples, from_mu_law);
    case WaveEncoding::a_law: return convert_words<1>(first, is_big_endian, samples, from_a_law);
    case WaveEncoding::ima_adpcm:
    case WaveEncoding::microsoft_adpcm: return decode_adpcm(*this, bytes, samples);
  }
}

}  // namespace crosstown::instruments
