#include "pipeline/sound_files.hpp"

#include <sndfile.h>

#include <cmath>
#include <fstream>
#include <memory>

#include "core/limits.hpp"
#include "core/maths.hpp"

namespace crosstown::pipeline {
namespace {

constexpr theory::Pitch usual_root = 60;
/// Far past full scale, and far short of what would overflow in the mix.
constexpr float loudest_sample = 1e5F;

void check_format(const SF_INFO& info) {
  if (info.channels > 2) fail("it has {} channels; use mono or stereo", info.channels);
  if (info.samplerate < 1000 || info.samplerate > 384'000)
    fail("its rate of {} Hz is outside the limit of 1 to 384 kHz", info.samplerate);
}

// The length in a header may be wrong or missing, so the frames are counted as they come.
std::vector<std::vector<float>> read_channels(SNDFILE* file, const SF_INFO& info) {
  constexpr sf_count_t block_frames = 8192;
  std::vector<std::vector<float>> channels(info.channels);
  std::vector<float> block(block_frames * info.channels);
  while (const sf_count_t frames = sf_readf_float(file, block.data(), block_frames)) {
    for (sf_count_t index = 0; index < frames * info.channels; ++index) {
      std::vector<float>& channel = channels[index % info.channels];
      if (!std::isfinite(block[index])) fail("frame {} is NaN or infinite", channel.size());
      if (std::abs(block[index]) > loudest_sample)
        fail("frame {} is over 100 dB past full scale", channel.size());
      channel.push_back(block[index]);
    }
    if (std::ssize(channels.front()) > limits::recording_frames)
      fail("it is past the limit of {} frames", limits::recording_frames);
  }
  if (sf_error(file) != 0) fail("it is damaged: {}", sf_strerror(file));
  if (channels.front().empty()) fail("it holds no audio");
  if (info.format >> 16 == SF_FORMAT_FLAC >> 16 && info.frames != SF_COUNT_MAX &&
      std::ssize(channels.front()) < info.frames)
    fail("it is cut off at frame {} of {}", channels.front().size(), info.frames);
  return channels;
}

synth::Recording read_unchecked(const std::filesystem::path& path) {
  std::ifstream probe(path);
  const bool is_empty = probe.peek() == EOF;
  if (!probe.is_open() || probe.bad()) fail("{}", system_reason());
  if (is_empty) fail("the file is empty");
  SF_INFO info{};
  // An absolute path keeps libsndfile from taking "-" for standard input.
  const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file(
      sf_open(std::filesystem::absolute(path).c_str(), SFM_READ, &info), sf_close);
  if (!file) fail("it is not audio, or is damaged: {}", sf_strerror(nullptr));
  check_format(info);
  synth::Recording recording{
      read_channels(file.get(), info), {info.samplerate}, maths::pitch_to_hertz(usual_root)};
  SF_INSTRUMENT instrument{};
  if (sf_command(file.get(), SFC_GET_INSTRUMENT, &instrument, sizeof instrument) == SF_FALSE)
    return recording;
  if (instrument.basenote > 0)
    recording.root_hertz =
        maths::pitch_to_hertz(instrument.basenote + static_cast<signed char>(instrument.detune) / 100.0);
  if (instrument.loop_count > 0 && instrument.loops[0].mode != SF_LOOP_NONE)
    recording.loop = {{instrument.loops[0].start}, {instrument.loops[0].end}};
  return recording;
}

// Many editors write the frame past the loop where the format asks for its last, so one too many is let pass.
void check_loop(synth::Recording& recording) {
  if (!recording.loop) return;
  dsp::Loop& loop = *recording.loop;
  if (loop.end == recording.length() + Frames{1}) loop.end = recording.length();
  if (loop.start >= loop.end || loop.end > recording.length())
    fail("its loop, from frame {} to {}, does not lie within its {} frames", loop.start.count, loop.end.count,
         recording.length().count);
}

template <class Work>
auto naming_file(const std::filesystem::path& path, Work work) {
  try {
    return work();
  } catch (const Error& fault) {
    fail("cannot play {}: {}", in_quotes(path.string()), fault.what());
  }
}

synth::Zone zone_from(const synth::SoundFile& file, score::Sound sound) {
  synth::Recording recording = read_unchecked(file.path);
  if (file.root) recording.root_hertz = maths::pitch_to_hertz(*file.root);
  if (file.loop || file.never_loops) recording.loop = file.loop;
  check_loop(recording);
  if (!recording.loop && !file.never_loops && synth::sustains(sound)) add_loop(recording);
  if (file.normalise) normalise(recording);
  amplify(recording, maths::decibels_to_gain(file.gain));
  return zone_of(std::move(recording));
}

}  // namespace

synth::Recording read_recording(const std::filesystem::path& path) {
  return naming_file(path, [&] {
    synth::Recording recording = read_unchecked(path);
    check_loop(recording);
    return recording;
  });
}

synth::Palette palette_with(const synth::SoundFiles& files) {
  synth::Palette palette;
  for (std::size_t index = 0; index < files.items.size(); ++index) {
    const auto sound = static_cast<score::Sound>(index);
    for (const synth::SoundFile& file : files[sound]) {
      const auto load = [&] { return naming_file(file.path, [&] { return zone_from(file, sound); }); };
      palette.replace(sound, at_place(file.place, load));
    }
  }
  return palette;
}

}  // namespace crosstown::pipeline
