#include "files/audio_file.hpp"

#include <sndfile.h>

#include <algorithm>
#include <cmath>

#include <bit>
#include <cstring>
#include "core/error.hpp"
#include "dsp/bus.hpp"
#include "synth/synth.hpp"

namespace crosstown::tools {
namespace {

struct Encoding {
  int subtype;
  int bits;
};

constexpr PerEnum<SampleFormat, Encoding> encodings{
    {{{SF_FORMAT_PCM_16, 16}, {SF_FORMAT_PCM_24, 24}, {SF_FORMAT_FLOAT, 32}}}};

std::FILE* as_stream(void* stream) { return static_cast<std::FILE*>(stream); }

// libsndfile hides some write errors, so it writes through a stream whose error flag we can read.
SF_VIRTUAL_IO stream_io{
    .get_filelen = [](void* stream) -> sf_count_t {
      const off_t here = ftello(as_stream(stream));
      fseeko(as_stream(stream), 0, SEEK_END);
      const off_t length = ftello(as_stream(stream));
      fseeko(as_stream(stream), here, SEEK_SET);
      return length;
    },
    .seek = [](sf_count_t offset, int whence, void* stream) -> sf_count_t {
      return fseeko(as_stream(stream), offset, whence) == 0 ? ftello(as_stream(stream)) : -1;
    },
    .read = [](void* /*bytes*/, sf_count_t /*count*/, void* /*stream*/) -> sf_count_t { return 0; },
    .write = [](const void* bytes, sf_count_t count, void* stream) -> sf_count_t {
      return static_cast<sf_count_t>(std::fwrite(bytes, 1, count, as_stream(stream)));
    },
    .tell = [](void* stream) -> sf_count_t { return ftello(as_stream(stream)); }};

SF_VIRTUAL_IO pipe_io{.get_filelen = [](void* /*stream*/) -> sf_count_t { return 0; },
                      .seek = [](sf_count_t offset, int /*whence*/, void* /*stream*/) { return offset; },
                      .read = stream_io.read,
                      .write = stream_io.write,
                      .tell = [](void* /*stream*/) -> sf_count_t { return 0; }};

/// libsndfile will not write WAV to a pipe. Players take the largest size to mean "until the end".
std::string open_ended_header(const AudioShape& shape) {
  const auto little_endian = [](std::int64_t value, int bytes) {
    std::string text;
    for (int byte = 0; byte < bytes; ++byte) text += static_cast<char>(value >> 8 * byte);
    return text;
  };
  const int bits = encodings[shape.format].bits;
  const int frame_bytes = synth::channels * bits / 8;
  const std::string unknown_size = little_endian(-1, 4);
  return "RIFF" + unknown_size + "WAVEfmt " + little_endian(16, 4) +
         little_endian(shape.format == SampleFormat::float32 ? 3 : 1, 2) + little_endian(synth::channels, 2) +
         little_endian(shape.rate.hertz, 4) + little_endian(shape.rate.hertz * frame_bytes, 4) +
         little_endian(frame_bytes, 2) + little_endian(bits, 2) + "data" + unknown_size;
}

int library_format(Container container, const AudioShape& shape) {
  constexpr std::int64_t most_wav_bytes = (std::int64_t{1} << 32) - 1024;
  const Encoding encoding = encodings[shape.format];
  if (container == Container::flac && shape.format == SampleFormat::float32)
    fail("FLAC cannot hold float samples; choose pcm16 or pcm24");
  if (container == Container::opus && shape.rate.hertz != 48'000) fail("Opus needs a sample rate of 48 kHz");
  if (container == Container::mp3 && shape.rate.hertz > 48'000)
    fail("MP3 needs a sample rate of 44.1 or 48 kHz");
  const bool is_huge = shape.longest.count * synth::channels * encoding.bits / 8 > most_wav_bytes;
  return PerEnum<Container, int>{{(is_huge ? SF_FORMAT_RF64 : SF_FORMAT_WAV) | encoding.subtype,
                                  SF_FORMAT_FLAC | encoding.subtype, SF_FORMAT_OGG | SF_FORMAT_VORBIS,
                                  SF_FORMAT_OGG | SF_FORMAT_OPUS,
                                  SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III}}[container];
}

/// Triangular noise of one step to either side, which makes the rounding error independent of the music.
float dither_at(std::uint64_t index) {
  const std::uint64_t bits = scrambled(index);
  return static_cast<float>(static_cast<int>(bits & 0xFFFF) - static_cast<int>(bits >> 16 & 0xFFFF)) *
         0x1p-16F;
}

}  // namespace

Container container_of(const std::filesystem::path& name) {
  if (name == standard_stream) return Container::wav;
  const auto index = find_name(name.extension().string(), enum_names<Container>);
  if (!index)
    fail("cannot write audio as {}; name a .wav, .flac, .ogg, .opus or .mp3 file",
         in_quotes(name.extension().string()));
  return static_cast<Container>(*index);
}

AudioFile::AudioFile(std::filesystem::path name, const AudioShape& shape)
    : container_(container_of(name)),
      shape_(shape),
      file_(std::move(name)),
      dither_index_((static_cast<std::uint64_t>(shape.track) << 48) + shape.start.count * synth::channels),
      sound_(nullptr, sf_close) {
  SF_INFO info{.samplerate = static_cast<int>(shape.rate.hertz),
               .channels = synth::channels,
               .format = library_format(container_, shape)};
  const bool is_piped = file_.name() == standard_stream || ftello(file_.stream()) < 0;
  if (is_piped && container_ != Container::wav) fail("only WAV can go to a pipe");
  if (is_piped) {
    file_.write(open_ended_header(shape));
    info.format = SF_FORMAT_RAW | SF_ENDIAN_LITTLE | encodings[shape.format].subtype;
  }
  sound_.reset(sf_open_virtual(is_piped ? &pipe_io : &stream_io, SFM_WRITE, &info, file_.stream()));
  check(true);
  if (!shape.comment.empty()) sf_set_string(sound_.get(), SF_STR_COMMENT, shape.comment.c_str());
  // The PEAK chunk holds the time of writing. RF64 has none, and asking to leave it out would add one.
  if ((info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_WAV)
    sf_command(sound_.get(), SFC_SET_ADD_PEAK_CHUNK, nullptr, SF_FALSE);
  if (shape.is_loop) mark_loop((info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_WAV);
}

// libsndfile writes no tags but its own few, so other formats get the loop as a comment.
void AudioFile::mark_loop(bool is_plain_wav) {
  if (!is_plain_wav) {
    sf_set_string(sound_.get(), SF_STR_COMMENT,
                  fmt::format("LOOPSTART=0 LOOPLENGTH={}", shape_.longest.count).c_str());
    return;
  }
  constexpr char middle_c = 60;
  SF_INSTRUMENT instrument{};
  instrument.basenote = middle_c;
  instrument.loop_count = 1;
  instrument.loops[0].mode = SF_LOOP_FORWARD;
  instrument.loops[0].end = static_cast<std::uint32_t>(shape_.longest.count);
  has_loop_points_ = sf_command(sound_.get(), SFC_SET_INSTRUMENT, &instrument, sizeof instrument) == SF_TRUE;
}

// The Vorbis encoder keeps what it is given on the stack, so it gets a little at a time.
void AudioFile::write(std::span<const float> interleaved) {
  constexpr std::size_t most_samples = 8192;
  for (std::size_t done = 0; done < interleaved.size(); done += most_samples) {
    const auto part = interleaved.subspan(done, std::min(most_samples, interleaved.size() - done));
    if (shape_.format == SampleFormat::float32 || container_ > Container::flac) {
      check(sf_write_float(sound_.get(), part.data(), std::ssize(part)) == std::ssize(part));
    } else {
      write_integers(part);
    }
  }
}

// libsndfile either wraps or floors when it converts floats, so it is given integers.
void AudioFile::write_integers(std::span<const float> interleaved) {
  const int bits = encodings[shape_.format].bits;
  if (shape_.track > 0) refuse_overs(interleaved);
  if (shape_.is_dithered && shape_.format == SampleFormat::pcm16) interleaved = dithered(interleaved);
  integers_.resize(interleaved.size());
  dsp::quantise(interleaved.data(), static_cast<int>(interleaved.size()), bits, integers_.data());
  if (container_ == Container::wav) return write_packed(bits / 8);
  for (int& value : integers_) value <<= 32 - bits;
  check(sf_write_int(sound_.get(), integers_.data(), std::ssize(integers_)) == std::ssize(integers_));
}

// The limiter holds only the mix under full scale. A stem that others partly cancel can stand above it.
void AudioFile::refuse_overs(std::span<const float> interleaved) const {
  if (std::ranges::none_of(interleaved, [](float value) { return std::abs(value) > 1; })) return;
  fail(
      "the stem {} would clip, and then the stems would not sum to the mix; write WAV with --format float, "
      "or lower the level",
      in_quotes(file_.name().string()));
}

// Silence gets no dither.
std::span<const float> AudioFile::dithered(std::span<const float> interleaved) {
  constexpr float step = 0x1p-15F;
  dithered_.assign(interleaved.begin(), interleaved.end());
  for (float& value : dithered_) {
    if (std::abs(value) > 1e-4F * step) value += dither_at(dither_index_) * step;
    ++dither_index_;
  }
  return dithered_;
}

// Each word lands on the unused bytes of the one before, which is far quicker than libsndfile's own packing.
void AudioFile::write_packed(int bytes) {
  static_assert(std::endian::native == std::endian::little);
  char* const start = reinterpret_cast<char*>(integers_.data());
  char* end = start;
  for (const int value : integers_) {
    std::memcpy(end, &value, sizeof value);
    end += bytes;
  }
  check(sf_write_raw(sound_.get(), start, end - start) == end - start);
}

OutputFile* AudioFile::finish() {
  sound_.reset();
  if (std::ferror(file_.stream()) != 0) file_.fail_to_write();
  return &file_;
}

void AudioFile::check(bool is_written) const {
  if (std::ferror(file_.stream()) != 0) file_.fail_to_write();
  if (sf_error(sound_.get()) != 0 || !is_written)
    fail("cannot write {}: {}", in_quotes(file_.name().string()), sf_strerror(sound_.get()));
}

}  // namespace crosstown::tools
