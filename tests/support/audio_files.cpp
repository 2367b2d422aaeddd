// The part of measure.hpp that needs libsndfile and libebur128.
#include <ebur128.h>
#include <sndfile.h>

#include <cmath>

#include "support/check.hpp"
#include "support/measure.hpp"

namespace crosstown {
namespace {

std::vector<float> interleaved(const std::vector<std::vector<float>>& channels) {
  std::vector<float> samples(channels.size() * channels.front().size());
  for (std::size_t i = 0; i < samples.size(); ++i)
    samples[i] = channels[i % channels.size()][i / channels.size()];
  return samples;
}

double metered(const Take& take, int mode, auto reading) {
  ebur128_state* meter = ebur128_init(2, 48'000, mode);
  ebur128_add_frames_float(meter, interleaved({take.left, take.right}).data(), take.left.size());
  const double value = reading(meter);
  ebur128_destroy(&meter);
  return value;
}

}  // namespace

Take read_take(const std::string& path) {
  SF_INFO info{};
  SNDFILE* file = sf_open(path.c_str(), SFM_READ, &info);
  REQUIRE_MESSAGE(file != nullptr, path);
  std::vector<float> samples(info.frames * info.channels);
  const sf_count_t frames = sf_readf_float(file, samples.data(), info.frames);
  sf_close(file);
  Take take{std::vector<float>(frames), std::vector<float>(frames)};
  for (sf_count_t i = 0; i < frames; ++i) {
    take.left[i] = samples[i * info.channels];
    take.right[i] = samples[(i + 1) * info.channels - 1];
  }
  return take;
}

void write_wav(const std::string& path, const std::vector<std::vector<float>>& channels, int rate,
               std::optional<std::pair<int, dsp::Loop>> root_and_loop) {
  SF_INFO info{.samplerate = rate,
               .channels = static_cast<int>(channels.size()),
               .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT};
  SNDFILE* file = sf_open(path.c_str(), SFM_WRITE, &info);
  REQUIRE(file != nullptr);
  if (root_and_loop) {
    const auto [root, loop] = *root_and_loop;
    SF_INSTRUMENT instrument{.basenote = static_cast<char>(root), .loop_count = 1};
    instrument.loops[0] = {SF_LOOP_FORWARD, static_cast<unsigned>(loop.start.count),
                           static_cast<unsigned>(loop.end.count)};
    sf_command(file, SFC_SET_INSTRUMENT, &instrument, sizeof instrument);
  }
  sf_writef_float(file, interleaved(channels).data(), std::ssize(channels.front()));
  sf_close(file);
}

void write_encoded(const std::string& path, const std::vector<std::vector<float>>& channels, int rate) {
  constexpr std::int64_t block = 4096;
  SF_INFO info{.samplerate = rate, .channels = static_cast<int>(channels.size())};
  if (path.ends_with(".flac")) info.format = SF_FORMAT_FLAC | SF_FORMAT_PCM_24;
  if (path.ends_with(".ogg")) info.format = SF_FORMAT_OGG | SF_FORMAT_VORBIS;
  if (path.ends_with(".opus")) info.format = SF_FORMAT_OGG | SF_FORMAT_OPUS;
  if (path.ends_with(".mp3")) info.format = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III;
  SNDFILE* file = sf_open(path.c_str(), SFM_WRITE, &info);
  REQUIRE(file != nullptr);
  const std::vector<float> samples = interleaved(channels);
  for (std::int64_t at = 0; at < std::ssize(channels.front()); at += block)
    sf_writef_float(file, &samples[at * info.channels], std::min(block, std::ssize(channels.front()) - at));
  sf_close(file);
}

std::vector<float> sine(double hertz, int frames, int rate, double amplitude) {
  std::vector<float> wave(frames);
  for (int i = 0; i < frames; ++i)
    wave[i] = static_cast<float>(amplitude * std::sin(maths::two_pi * hertz * i / rate));
  return wave;
}

double lufs(const Take& take) {
  return metered(take, EBUR128_MODE_I, [](ebur128_state* meter) {
    double loudness = 0;
    ebur128_loudness_global(meter, &loudness);
    return loudness;
  });
}

double true_peak_decibels(const Take& take) {
  return metered(take, EBUR128_MODE_TRUE_PEAK, [](ebur128_state* meter) {
    std::array<double, 2> peaks{};
    for (const unsigned channel : {0U, 1U}) ebur128_true_peak(meter, channel, &peaks[channel]);
    return decibels(std::ranges::max(peaks));
  });
}

}  // namespace crosstown
