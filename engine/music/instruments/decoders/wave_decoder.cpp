// The headers of WAV, AIFF and their kin, each of which leads to one run of samples.
#include <algorithm>
#include <bit>

#include "core/numbers.hpp"
#include "instruments/decoders/chunks.hpp"
#include "instruments/decoders/decoder.hpp"
#include "instruments/decoders/wave_samples.hpp"

namespace crosstown::instruments {
namespace {

struct WaveHeader {
  WaveEncoding encoding = WaveEncoding::integer;
  bool is_big_endian = true;
  std::int64_t channels = 0;
  std::int64_t hertz = 0;
  std::int64_t block_bytes = 0;
  Chunk data;
  /// All that follows the file's own size, if it gives one.
  Chunk whole;
};

// A writer that streams gives the largest size that it can.
bool is_open_ended(const Chunk& chunk) {
  return chunk.size >> 24 == 0x7F || chunk.size >> 16 == 0xFFFF || chunk.size > largest_size / 2;
}

// Some writers count the header in its own size.
bool runs_past(const Chunk& chunk, const FileWindow& file) {
  constexpr std::int64_t slack = 8;
  return chunk.start + chunk.size > file.size() + slack && !is_open_ended(chunk);
}

class WaveDecoder final : public Decoder {
 public:
  WaveDecoder(const FileWindow& file, const WaveHeader& header)
      : data_(file.part(header.data.start, header.data.size)),
        is_cut_off_(runs_past(header.data, file) || runs_past(header.whole, file)) {
    constexpr std::int64_t most_channels = 1024;
    if (header.channels > most_channels || header.hertz < 1 || header.hertz >> 31 != 0) refuse_as_not_audio();
    samples_ = {header.encoding, header.is_big_endian, static_cast<int>(header.channels), header.block_bytes};
    samples_.require_supported();
    format = {.channels = samples_.channels,
              .rate = {header.hertz},
              .has_16_bits = header.encoding == WaveEncoding::integer && samples_.sample_bytes() == 2};
  }

  void decode(std::vector<double>& block) override {
    constexpr std::int64_t usual_bytes = 8192;
    const std::int64_t blocks = std::max<std::int64_t>(1, usual_bytes / samples_.block_bytes);
    const std::string_view bytes = data_.bytes_at(next_byte_, blocks * samples_.block_bytes);
    block.resize(samples_.frames_in(std::ssize(bytes)).count * samples_.channels);
    samples_.decode(bytes, block);
    next_byte_ += blocks * samples_.block_bytes;
  }

  std::optional<Frames> length() override { return samples_.frames_in(data_.size()); }

  Frames seek_before(Frames frame) override {
    if (frame > length()) refuse_seek(frame);
    next_byte_ = frame.count / samples_.frames_in(samples_.block_bytes).count * samples_.block_bytes;
    return samples_.frames_in(next_byte_);
  }

  bool is_cut_off(Frames /*decoded*/) const override { return is_cut_off_; }

 private:
  FileWindow data_;
  WaveSamples samples_;
  std::int64_t next_byte_ = 0;
  bool is_cut_off_;
};

Chunk needed_chunk(const std::map<std::string, Chunk>& chunks, const std::string& name, std::int64_t least) {
  const auto found = chunks.find(name);
  if (found == chunks.end() || found->second.size < least) refuse_as_not_audio();
  return found->second;
}

/// Sets an encoding in which a block is one frame. The laws of G.711 have a byte a sample, whatever is said.
void set_encoding(WaveHeader& header, WaveEncoding encoding, std::int64_t bits) {
  const bool has_sizes = encoding == WaveEncoding::integer || encoding == WaveEncoding::floating;
  header.encoding = encoding;
  header.block_bytes = header.channels * (has_sizes ? (bits + 7) / 8 : 1);
}

enum WavTag {
  pcm_tag = 1,
  microsoft_tag,
  float_tag,
  a_law_tag = 6,
  mu_law_tag,
  ima_tag = 0x11,
  mp3_tag = 0x55
};

void set_wav_encoding(WaveHeader& header, std::int64_t tag, std::int64_t bits) {
  // Writers disagree on which three of the four bytes count.
  if (tag == pcm_tag && bits == 24 && header.block_bytes == 4 * header.channels)
    refuse_encoding("24 bits in 4 bytes");
  if (tag == pcm_tag)
    set_encoding(header, bits <= 8 ? WaveEncoding::unsigned_byte : WaveEncoding::integer, bits);
  else if (tag == float_tag) set_encoding(header, WaveEncoding::floating, bits);
  else if (tag == a_law_tag) set_encoding(header, WaveEncoding::a_law, bits);
  else if (tag == mu_law_tag) set_encoding(header, WaveEncoding::mu_law, bits);
  else if (tag == ima_tag && bits == 4) header.encoding = WaveEncoding::ima_adpcm;
  else if (tag == microsoft_tag && bits == 4) header.encoding = WaveEncoding::microsoft_adpcm;
  else refuse_encoding(fmt::format("WAV format {:#x}", tag));
}

std::unique_ptr<Decoder> open_wav(FileWindow& file, const ChunkLayout& layout) {
  constexpr std::int64_t extensible_tag = 0xFFFE;
  const auto number = [&](std::int64_t start, int bytes) {
    return number_at(file, start, bytes, layout.is_big_endian);
  };
  const auto chunks = find_chunks(file, layout);
  const std::int64_t about = needed_chunk(chunks, "fmt ", 16).start;
  WaveHeader header{
      .is_big_endian = layout.is_big_endian,
      .channels = number(about + 2, 2),
      .hertz = number(about + 4, 4),
      .block_bytes = number(about + 12, 2),
      .data = needed_chunk(chunks, "data", 0),
      .whole = {layout.size_counts_header ? 0 : 8, number(layout.name_bytes, layout.size_bytes)}};
  if (const auto sizes = chunks.find("ds64"); sizes != chunks.end()) {
    header.whole.size = number(sizes->second.start, 8);
    header.data.size = number(sizes->second.start + 8, 8);
  }
  const bool was_never_closed = header.data.size == 0 && header.whole.size <= header.data.start;
  if (was_never_closed || header.data.size == 0xFFFF'FFFF) header.data.size = largest_size;
  const std::int64_t tag = number(about, 2) == extensible_tag ? number(about + 24, 4) : number(about, 2);
  if (tag == mp3_tag) return open_mpeg(file.part(header.data.start, header.data.size), header.data.size);
  set_wav_encoding(header, tag, number(about + 14, 2));
  return std::make_unique<WaveDecoder>(file, header);
}

/// By the four letters of AIFC and CAF.
void set_named_encoding(WaveHeader& header, std::string name, std::int64_t bits) {
  for (char& letter : name)
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter | ' ') : letter;
  if (name == "42n1") name = "42ni";  // As libsndfile spells it.
  if (name == "sowt" || name == "42ni" || name == "23ni") {
    header.is_big_endian = false;
    std::ranges::reverse(name);
  }
  if (name == "none" || name == "twos" || name == "lpcm") set_encoding(header, WaveEncoding::integer, bits);
  else if (name == "in24") set_encoding(header, WaveEncoding::integer, 24);
  else if (name == "in32") set_encoding(header, WaveEncoding::integer, 32);
  else if (name == "fl32") set_encoding(header, WaveEncoding::floating, 32);
  else if (name == "fl64") set_encoding(header, WaveEncoding::floating, 64);
  else if (name == "raw ") set_encoding(header, WaveEncoding::unsigned_byte, 8);
  else if (name == "ulaw") set_encoding(header, WaveEncoding::mu_law, 8);
  else if (name == "alaw") set_encoding(header, WaveEncoding::a_law, 8);
  else refuse_encoding(in_quotes(name));
}

WaveHeader aiff_header(FileWindow& file) {
  const auto number = [&](std::int64_t start, int bytes) { return number_at(file, start, bytes, true); };
  const auto chunks = find_chunks(file, aiff_layout);
  const Chunk about = needed_chunk(chunks, "COMM", 18);
  const Chunk sound = needed_chunk(chunks, "SSND", 0);
  const std::int64_t skipped = 8 + number(sound.start, 4);
  // The rate is a float of 80 bits, of whose mantissa the first 32 are enough.
  const std::int64_t fraction_bits = 16'383 + 31 - number(about.start + 8, 2);
  if (fraction_bits < 0 || fraction_bits > 31) refuse_as_not_audio();
  WaveHeader header{.channels = number(about.start, 2),
                    .hertz = number(about.start + 10, 4) >> fraction_bits,
                    .data = {sound.start + skipped, sound.size == 0 ? largest_size : sound.size - skipped},
                    .whole = {8, number(4, 4)}};
  const bool is_named = file.has_at(8, "AIFC") && about.size >= 22;
  const std::string name(is_named ? file.bytes_at(about.start + 18, 4) : "NONE");
  set_named_encoding(header, name, number(about.start + 6, 2));
  return header;
}

WaveHeader caf_header(FileWindow& file) {
  const auto number = [&](std::int64_t start, int bytes) { return number_at(file, start, bytes, true); };
  const auto chunks = find_chunks(file, {.first = 8, .is_big_endian = true, .size_bytes = 8, .alignment = 1});
  const std::int64_t about = needed_chunk(chunks, "desc", 32).start;
  const Chunk data = needed_chunk(chunks, "data", 4);
  const auto hertz = std::bit_cast<double>(number(about, 4) << 32 | number(about + 4, 4));
  const std::int64_t flags = number(about + 12, 4);
  const std::int64_t bits = number(about + 28, 4);
  WaveHeader header{.is_big_endian = (flags & 2) == 0,
                    .channels = number(about + 26, 2),
                    .hertz = hertz >= 1 && hertz < 1e9 ? nearest_whole(hertz) : 0,
                    .data = {data.start + 4, data.size - 4}};
  if (file.has_at(about + 8, "lpcm") && (flags & 1) != 0) set_encoding(header, WaveEncoding::floating, bits);
  else set_named_encoding(header, std::string(file.bytes_at(about + 8, 4)), bits);
  if (header.block_bytes != number(about + 16, 4)) refuse_encoding("padded PCM");
  return header;
}

WaveHeader au_header(FileWindow& file) {
  const auto word = [&](int index) { return number_at(file, 4 * index, 4, true); };
  WaveHeader header{.channels = word(5), .hertz = word(4), .data = {word(1), word(2)}};
  const std::int64_t code = word(3);
  if (code == 1) set_encoding(header, WaveEncoding::mu_law, 8);
  else if (code >= 2 && code <= 5) set_encoding(header, WaveEncoding::integer, 8 * (code - 1));
  else if (code == 6 || code == 7) set_encoding(header, WaveEncoding::floating, 32 * (code - 5));
  else if (code == 27) set_encoding(header, WaveEncoding::a_law, 8);
  else refuse_encoding(fmt::format("AU format {}", code));
  return header;
}

}  // namespace

std::unique_ptr<Decoder> open_wave(FileWindow file) {
  constexpr ChunkLayout wave64_layout{
      .first = 40, .name_bytes = 16, .size_bytes = 8, .alignment = 8, .size_counts_header = true};
  if (file.has_at(8, "WAVE")) return open_wav(file, {.is_big_endian = file.has_at(0, "RIFX")});
  if (file.has_at(0, "riff") && file.has_at(24, "wave")) return open_wav(file, wave64_layout);
  if (file.has_at(0, "FORM") && file.has_at(8, "AIF"))
    return std::make_unique<WaveDecoder>(file, aiff_header(file));
  if (file.has_at(0, "caff")) return std::make_unique<WaveDecoder>(file, caf_header(file));
  if (file.has_at(0, ".snd")) return std::make_unique<WaveDecoder>(file, au_header(file));
  return nullptr;
}

}  // namespace crosstown::instruments
