#include "pipeline/audio_file.hpp"

#include <sndfile.h>

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "synth/synth.hpp"

namespace crosstown::pipeline {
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

bool needs_rf64(SampleFormat format, Frames longest) {
  constexpr std::int64_t most_wav_bytes = (std::int64_t{1} << 32) - 1024;
  return longest.count * synth::channels * encodings[format].bits / 8 > most_wav_bytes;
}

}  // namespace

AudioFile::AudioFile(OutputFile& file, SampleFormat format, SampleRate rate, Frames longest)
    : file_(file), format_(format), sound_(nullptr, sf_close) {
  if (ftello(file.stream()) < 0) file.fail_to_write();
  const bool is_rf64 = needs_rf64(format, longest);
  SF_INFO info{.samplerate = static_cast<int>(rate.hertz),
               .channels = synth::channels,
               .format = (is_rf64 ? SF_FORMAT_RF64 : SF_FORMAT_WAV) | encodings[format].subtype};
  sound_.reset(sf_open_virtual(&stream_io, SFM_WRITE, &info, file.stream()));
  check();
  // The PEAK chunk holds the time of writing. RF64 has none, and asking to leave it out would add one.
  if (!is_rf64) sf_command(sound_.get(), SFC_SET_ADD_PEAK_CHUNK, nullptr, SF_FALSE);
}

// libsndfile either wraps or floors when it converts floats, so it is given integers.
void AudioFile::write(std::span<const float> interleaved) {
  if (format_ == SampleFormat::float32) {
    sf_write_float(sound_.get(), interleaved.data(), std::ssize(interleaved));
  } else {
    const int bits = encodings[format_].bits;
    const auto full_scale = static_cast<float>(1 << (bits - 1));
    integers_.resize(interleaved.size());
    std::ranges::transform(interleaved, integers_.begin(), [=](float value) {
      return static_cast<int>(std::lrint(std::clamp(value * full_scale, -full_scale, full_scale - 1)))
             << (32 - bits);
    });
    sf_write_int(sound_.get(), integers_.data(), std::ssize(integers_));
  }
  check();
}

void AudioFile::finish() {
  sound_.reset();
  if (std::ferror(file_.stream()) != 0) file_.fail_to_write();
}

void AudioFile::check() const {
  if (std::ferror(file_.stream()) != 0) file_.fail_to_write();
  if (sf_error(sound_.get()) != 0)
    fail("cannot write {}: {}", in_quotes(file_.name().string()), sf_strerror(sound_.get()));
}

}  // namespace crosstown::pipeline
