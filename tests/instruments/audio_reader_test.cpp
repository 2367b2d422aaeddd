#include "instruments/audio_reader.hpp"

#include <sndfile.h>

#include "support/check.hpp"
#include "support/folder.hpp"
#include "support/measure.hpp"

namespace crosstown::instruments {
namespace {

constexpr int encoded_frames = 60'001;

/// libsndfile, which shares no code with the reader's own parsers, writes each file and says what it holds.
struct EncodedFile : Folder {
  explicit EncodedFile(int format, int channels = 2, int rate = 48'000) {
    std::vector<double> sweeps(encoded_frames * channels);
    for (int index = 0; index < std::ssize(sweeps); ++index) {
      const int frame = index / channels;
      sweeps[index] = 0.8 * std::sin(1e-6 * frame * frame * (1 + index % channels)) * frame / encoded_frames;
    }
    SF_INFO info{.samplerate = rate, .channels = channels, .format = format};
    SNDFILE* file = sf_open(path("sound").c_str(), SFM_WRITE, &info);
    REQUIRE(file != nullptr);
    sf_write_double(file, sweeps.data(), std::ssize(sweeps));
    sf_close(file);
    bytes = read("sound");
    file = sf_open(path("sound").c_str(), SFM_READ, &info);
    samples.resize(info.frames * channels);
    samples.resize(sf_read_double(file, samples.data(), std::ssize(samples)));
    sf_close(file);
  }

  std::string bytes;
  std::vector<double> samples;
};

std::vector<double> all_samples_of(const std::string& bytes) {
  return AudioReader("sound", bytes).read({4 * encoded_frames});
}

double furthest_apart(std::span<const double> some, std::span<const double> others) {
  REQUIRE(some.size() == others.size());
  double furthest = 0;
  for (std::size_t index = 0; index < some.size(); ++index)
    furthest = std::max(furthest, std::abs(some[index] - others[index]));
  return furthest;
}

void check_reads_and_seeks(const std::string& bytes, std::span<const double> wanted, double leeway) {
  AudioReader reader("sound", bytes);
  const int channels = reader.channels();
  const std::int64_t frames = std::ssize(wanted) / channels;
  REQUIRE(frames >= encoded_frames);
  CHECK(reader.length() == Frames{frames});
  CHECK(furthest_apart(reader.read({frames + 1}), wanted) <= leeway);
  for (const std::int64_t from :
       {frames - 100, frames / 2, std::int64_t{0}, frames - 2500, std::int64_t{777}}) {
    INFO(from);
    reader.seek({from});
    CHECK(furthest_apart(reader.read({100}), wanted.subspan(from * channels, 100 * channels)) <= leeway);
  }
}

constexpr int ogg_vorbis = SF_FORMAT_OGG | SF_FORMAT_VORBIS;
constexpr int ogg_opus = SF_FORMAT_OGG | SF_FORMAT_OPUS;
constexpr int mpeg_third_layer = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III;

}  // namespace

TEST_CASE("audio reader: each lossless format and each encoding of WAV gives libsndfile's very samples") {
  std::vector<int> formats{SF_FORMAT_WAV | SF_FORMAT_PCM_U8,
                           SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM,
                           SF_FORMAT_WAV | SF_FORMAT_MS_ADPCM,
                           SF_FORMAT_WAV | SF_FORMAT_PCM_24 | SF_ENDIAN_BIG,
                           SF_FORMAT_AIFF | SF_FORMAT_PCM_S8,
                           SF_FORMAT_AIFF | SF_FORMAT_PCM_U8,
                           SF_FORMAT_AIFF | SF_FORMAT_PCM_16 | SF_ENDIAN_LITTLE,
                           SF_FORMAT_AIFF | SF_FORMAT_PCM_24 | SF_ENDIAN_LITTLE,
                           SF_FORMAT_CAF | SF_FORMAT_FLOAT | SF_ENDIAN_LITTLE,
                           SF_FORMAT_FLAC | SF_FORMAT_PCM_S8,
                           SF_FORMAT_FLAC | SF_FORMAT_PCM_16,
                           SF_FORMAT_FLAC | SF_FORMAT_PCM_24};
  for (const int container : {SF_FORMAT_WAV, SF_FORMAT_WAVEX, SF_FORMAT_RF64, SF_FORMAT_W64, SF_FORMAT_AIFF,
                              SF_FORMAT_CAF, SF_FORMAT_AU}) {
    for (const int encoding : {SF_FORMAT_PCM_16, SF_FORMAT_PCM_24, SF_FORMAT_PCM_32, SF_FORMAT_FLOAT,
                               SF_FORMAT_DOUBLE, SF_FORMAT_ULAW, SF_FORMAT_ALAW})
      formats.push_back(container | encoding);
  }
  for (const int format : formats) {
    INFO(fmt::format("{:#x}", format));
    const EncodedFile file(format, 2, 44'100);
    CHECK(AudioReader("sound", file.bytes).rate().hertz == 44'100);
    check_reads_and_seeks(file.bytes, file.samples, 0);
  }
}

TEST_CASE("audio reader: lossy formats have no padding, keep their rate, and can be entered at any frame") {
  for (const int format : {ogg_vorbis, ogg_opus, mpeg_third_layer}) {
    for (const int channels : {1, 2}) {
      INFO(fmt::format("{:#x} in {} channels", format, channels));
      const int rate = channels == 1 ? 16'000 : 48'000;
      const EncodedFile file(format, channels, rate);
      CHECK(AudioReader("sound", file.bytes).rate().hertz == rate);
      CHECK(std::ssize(file.samples) == encoded_frames * channels);
      check_reads_and_seeks(file.bytes, file.samples, format == ogg_vorbis ? 0 : 1e-5);
    }
  }
}

TEST_CASE("audio reader: chained streams play in turn, unless they differ") {
  for (const int format : {ogg_vorbis, ogg_opus}) {
    const EncodedFile file(format);
    std::vector<double> twice = file.samples;
    twice.insert(twice.end(), file.samples.begin(), file.samples.end());
    check_reads_and_seeks(file.bytes + file.bytes, twice, 1e-5);
    check_has(error_of([&] { all_samples_of(file.bytes + EncodedFile(format, 1).bytes); }), "streams differ");
  }
  const std::string mixed = EncodedFile(mpeg_third_layer).bytes + EncodedFile(mpeg_third_layer, 1).bytes;
  check_has(error_of([&] { all_samples_of(mixed); }), "change part of the way");
}

TEST_CASE("audio reader: tags before and after the audio change nothing") {
  const std::string before("ID3\4\0\0\0\0\0\4\xFF\xFB\x90\0", 14);
  const std::string after = "TAG" + std::string(125, 'x');
  for (const int format :
       {mpeg_third_layer, SF_FORMAT_FLAC | SF_FORMAT_PCM_16, SF_FORMAT_WAV | SF_FORMAT_PCM_16}) {
    const std::string plain = EncodedFile(format).bytes;
    CHECK(all_samples_of(fmt::format("{}{}{}", before, plain, after)) == all_samples_of(plain));
  }
}

TEST_CASE("audio reader: a rare format is refused with what to convert it to") {
  const auto refusal = [](int format) {
    const EncodedFile file(format, 1);
    return error_of([&] { all_samples_of(file.bytes); });
  };
  check_has(refusal(SF_FORMAT_VOC | SF_FORMAT_PCM_16), "convert it to WAV or FLAC");
  check_has(refusal(SF_FORMAT_WAV | SF_FORMAT_GSM610),
            "WAV format 0x31, is not supported; convert it to FLAC");
  check_has(refusal(SF_FORMAT_AIFF | SF_FORMAT_IMA_ADPCM), "\"ima4\", is not supported; convert it to FLAC");
}

TEST_CASE("audio reader: damage within FLAC is an error, and a cut one gives what it has") {
  EncodedFile file(SF_FORMAT_FLAC | SF_FORMAT_PCM_16);
  std::string warning;
  AudioReader cut(Assets(), file.write("cut", file.bytes.substr(0, file.bytes.size() / 2)),
                  [&](const std::string& message) { warning = message; });
  const std::vector<double> start = cut.read({encoded_frames});
  CHECK(start.size() > file.samples.size() / 4);
  CHECK(furthest_apart(start, std::span(file.samples).first(start.size())) == 0);
  check_has(warning, "is cut off");
  file.bytes[file.bytes.size() / 2] ^= 1;
  check_has(error_of([&] { all_samples_of(file.bytes); }), "it is damaged");
}

}  // namespace crosstown::instruments
