#include "files/audio_file.hpp"

#include <sndfile.h>

#include "support/check.hpp"
#include "support/folder.hpp"

namespace crosstown::tools {
namespace {

void write_audio(const std::string& path, SampleFormat format, Micros longest,
                 const std::vector<float>& samples) {
  AudioFile audio(path, {format, {}, SampleRate{}.frames(longest)});
  audio.write(samples);
  OutputFile::commit(std::array{audio.finish()});
}

std::vector<float> read_audio(const std::string& path) {
  SF_INFO info{};
  SNDFILE* file = sf_open(path.c_str(), SFM_READ, &info);
  REQUIRE(file != nullptr);
  std::vector<float> samples(info.frames * info.channels);
  sf_read_float(file, samples.data(), std::ssize(samples));
  sf_close(file);
  return samples;
}

}  // namespace

TEST_CASE("audio file: integers are rounded and clamped, never wrapped") {
  const Folder folder;
  constexpr float step = 0x1p-23F;
  write_audio(folder.path("a.wav"), SampleFormat::pcm24, one_second, {1.5, -1.5, 0.9F * step, -0.4F * step});
  CHECK(read_audio(folder.path("a.wav")) == std::vector{1 - step, -1.0F, step, 0.0F});
}

TEST_CASE("audio file: it is RF64 only when it could pass 4 GiB, and holds no time of writing") {
  const Folder folder;
  const std::vector<float> samples{0.5, -0.25};
  for (const auto& [format, hours, tag] : {std::tuple{SampleFormat::pcm24, 4, "RIFF"},
                                           {SampleFormat::pcm24, 5, "RF64"},
                                           {SampleFormat::float32, 3, "RIFF"},
                                           {SampleFormat::float32, 4, "RF64"}}) {
    write_audio(folder.path("a.wav"), format, one_hour * hours, samples);
    CHECK(folder.read("a.wav").starts_with(tag));
    CHECK(folder.read("a.wav").find("PEAK") == std::string::npos);
    CHECK(read_audio(folder.path("a.wav")) == samples);
  }
}

}  // namespace crosstown::tools
