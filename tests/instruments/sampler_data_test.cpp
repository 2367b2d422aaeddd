#include <sndfile.h>

#include "instruments/audio_reader.hpp"
#include "instruments/sound_files.hpp"
#include "midi/track.hpp"
#include "support/check.hpp"
#include "support/folder.hpp"
#include "support/measure.hpp"

namespace crosstown::instruments {
namespace {

using midi::big_endian;
using namespace std::string_literals;

std::string little(std::initializer_list<std::int64_t> words) {
  std::string bytes;
  for (const std::int64_t word : words) {
    const std::string big = big_endian(word, 4);
    bytes.append(big.rbegin(), big.rend());
  }
  return bytes;
}

std::string riff_chunk(const std::string& name, const std::string& data) {
  return name + little({std::ssize(data)}) + data + std::string(data.size() % 2, '\0');
}

std::string sampler_chunk(int root, int type, int first, int last) {
  return riff_chunk("smpl", little({0, 0, 0, root, 0, 0, 0, 1, 0, 0, type, first, last, 0, 0}));
}

std::string aiff_chunks(int detune, int mode) {
  return "MARK\0\0\0\x12\0\2\0\1"s + big_endian(100, 4) + "\1a\0\2"s + big_endian(900, 4) +
         "\1bINST\0\0\0\x14\x45"s + big_endian(detune, 1) + "\0\x7F\1\x7F\0\0"s + big_endian(mode, 2) +
         "\0\1\0\2\0\1\0\1\0\2"s;
}

struct AudioFiles : Folder {
  std::string encoded(int format, const std::vector<float>& wave = sine(440, 4800)) const {
    SF_INFO info{.samplerate = 48'000, .channels = 1, .format = format};
    SNDFILE* file = sf_open(path("made").c_str(), SFM_WRITE, &info);
    REQUIRE(file != nullptr);
    sf_write_float(file, wave.data(), std::ssize(wave));
    sf_close(file);
    return read("made");
  }

  std::string wav() const { return encoded(SF_FORMAT_WAV | SF_FORMAT_PCM_16); }
  std::string aiff() const { return encoded(SF_FORMAT_AIFF | SF_FORMAT_PCM_16); }

  std::string flac_with(int kind, const std::string& block) const {
    constexpr int past_stream_info = 42;
    return encoded(SF_FORMAT_FLAC | SF_FORMAT_PCM_16)
        .insert(past_stream_info, big_endian(kind, 1) + big_endian(std::ssize(block), 3) + block);
  }

  Recording load(const std::string& bytes) {
    warnings.clear();
    return read_recording({.path = write("sound", bytes)},
                          [&](const std::string& message) { warnings += message; }, {1 << 19});
  }

  std::string loop_of(const std::string& bytes) {
    const auto loop = load(bytes).loop;
    return loop ? fmt::format("{} to {}", loop->start.count, loop->end.count) : "none";
  }

  std::string warnings;
};

}  // namespace

TEST_CASE("sound files: the root comes from any chunk that holds one, and a detune raises playback") {
  AudioFiles files;
  const auto cents_from_a4 = [&](const std::string& bytes) {
    return 1200 * std::log2(files.load(bytes).root_hertz / 440);
  };
  CHECK(cents_from_a4(files.wav()) == doctest::Approx(-900));
  CHECK(cents_from_a4(files.wav() + riff_chunk("inst", "\x45\xF6\0\0\x7F\1\x7F"s)) == doctest::Approx(10));
  CHECK(cents_from_a4(files.aiff() + aiff_chunks(20, 0)) == doctest::Approx(-20));
  CHECK(cents_from_a4(files.flac_with(2, "riff" + sampler_chunk(57, 0, 10, 99))) == doctest::Approx(-1200));
}

TEST_CASE("sound files: loops of every kind, and those that are none") {
  AudioFiles files;
  CHECK(files.loop_of(files.wav() + sampler_chunk(60, 0, 10, 99)) == "10 to 100");
  CHECK(files.loop_of(files.wav() + sampler_chunk(60, 0, 0, 0)) == "none");
  CHECK(files.loop_of(files.flac_with(2, "riff" + sampler_chunk(60, 0, 10, 99))) == "10 to 100");
  CHECK(files.loop_of(files.aiff() + aiff_chunks(0, 1)) == "100 to 900");
  CHECK(files.loop_of(files.aiff() + aiff_chunks(0, 2)) == "100 to 1698");
  CHECK(files.loop_of(files.aiff() + aiff_chunks(0, 0)) == "none");
  const auto tagged = [&](const std::string& a, const std::string& b) {
    return files.flac_with(4, little({0, 2, std::ssize(a)}) + a + little({std::ssize(b)}) + b);
  };
  CHECK(files.loop_of(tagged("LOOPSTART=120", "LOOPLENGTH=1200")) == "120 to 1320");
  CHECK(files.loop_of(tagged("Loop_End=500", "loop_start=7")) == "7 to 500");
  CHECK(files.loop_of(tagged("TITLE=x", "LOOPSTART=7")) == "7 to 4800");
}

TEST_CASE("sound files: a loop that turns round, or runs backward, is written out with no step") {
  AudioFiles files;
  const std::string ramp = files.encoded(SF_FORMAT_WAV | SF_FORMAT_FLOAT, {0, 1, 2, 3, 4, 5});
  const Recording there_and_back = files.load(ramp + sampler_chunk(60, 1, 1, 4));
  CHECK(there_and_back.channels.front().whole() == std::vector<float>{0, 1, 2, 3, 4, 3, 2});
  CHECK(there_and_back.loop->start == Frames{1});
  const Recording backward = files.load(ramp + sampler_chunk(60, 2, 1, 4));
  CHECK(backward.channels.front().whole() == std::vector<float>{0, 1, 2, 3, 4, 3, 2, 1});
  CHECK(backward.loop->start == Frames{4});
}

TEST_CASE("sound files: a file is read to its end, or said to be cut off") {
  AudioFiles files;
  std::vector<float> burst = sine(440, 240'000);
  for (int frame = 0; frame < 4800; ++frame) burst[frame] = std::sin(static_cast<float>(frame * frame)) / 2;
  for (const int format : {SF_FORMAT_WAV | SF_FORMAT_PCM_16, SF_FORMAT_AIFF | SF_FORMAT_PCM_16,
                           SF_FORMAT_RF64 | SF_FORMAT_PCM_24, SF_FORMAT_OGG | SF_FORMAT_OPUS,
                           SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III}) {
    INFO(format);
    const std::string whole = files.encoded(format, burst);
    CHECK(files.load(whole).length() == Frames{240'000});
    CHECK(files.warnings.empty());
    CHECK(is_whole_audio(files.path("sound"), {240'000}));
    CHECK(files.load(whole.substr(0, whole.size() * 3 / 4)).length() < Frames{240'000});
    check_has(files.warnings, "only part of it was read");
    CHECK_FALSE(is_whole_audio(files.path("sound"), {240'000}));
  }
  const int vorbis = SF_FORMAT_OGG | SF_FORMAT_VORBIS;
  CHECK(files.load(files.encoded(vorbis) + files.encoded(vorbis, burst)).length() == Frames{244'800});
  // Without its first frame an MP3 has no length, and its loud start suggests a short one.
  const std::string mp3 = files.encoded(SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, burst);
  CHECK(files.load(mp3.substr(mp3.find(mp3.substr(0, 2), 100))).length() >= Frames{240'000});
  CHECK(files.warnings.empty());
}

}  // namespace crosstown::instruments
