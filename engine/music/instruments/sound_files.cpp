#include "instruments/sound_files.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "core/maths.hpp"
#include "instruments/audio_reader.hpp"
#include "instruments/sampler_data.hpp"

namespace crosstown::instruments {
namespace {

constexpr theory::Pitch usual_root = 60;
/// Far past full scale, and far short of what would overflow in the mix.
constexpr double loudest_sample = 1e5;

template <class Work>
auto naming_file(const std::filesystem::path& path, Work work) {
  return at_place({"cannot play " + in_quotes(path.string())}, work);
}

void check_format(const AudioReader& reader) {
  if (reader.channels() > 2) fail("it has {} channels; use mono or stereo", reader.channels());
  if (reader.rate().hertz < 1000 || reader.rate().hertz > 384'000)
    fail("its rate of {} Hz is outside the limit of 1 to 384 kHz", reader.rate().hertz);
}

void add_frames(Recording& recording, const std::vector<double>& interleaved) {
  for (std::size_t index = 0; index < interleaved.size(); ++index) {
    std::vector<float>& channel = recording.channels[index % recording.channels.size()];
    if (std::abs(interleaved[index]) > loudest_sample)
      fail("frame {} is over 100 dB past full scale", channel.size());
    channel.push_back(static_cast<float>(interleaved[index]));
  }
  if (recording.length().count > limits::recording_frames)
    fail("it is past the limit of {} frames", limits::recording_frames);
}

// Many editors write the frame past the loop where the format asks for its last, so one too many is let pass.
void check_loop(Recording& recording) {
  if (!recording.loop) return;
  dsp::Loop& loop = *recording.loop;
  if (loop.end == recording.length() + Frames{1}) loop.end = recording.length();
  if (loop.start >= loop.end || loop.end > recording.length())
    fail("its loop, from frame {} to {}, does not lie within its {} frames", loop.start.count, loop.end.count,
         recording.length().count);
}

void take_root_and_loop(Recording& recording, const SoundFile& file) {
  const bool has_own_loop = file.loop || file.never_loops;
  std::ifstream bytes = open_to_read(file.path);
  SamplerData data = file.root && has_own_loop ? SamplerData{} : read_sampler_data(bytes, recording.length());
  if (has_own_loop) data = {data.root, file.loop};
  recording.root_hertz = maths::pitch_to_hertz(file.root ? *file.root : data.root.value_or(usual_root));
  recording.loop = data.loop;
  check_loop(recording);
  unfold_loop(recording, data.direction);
}

Zone zone_from(const SoundFile& file, bool sustains, const Warn& warn) {
  Recording recording = read_recording(file, warn);
  if (!recording.loop && !file.never_loops && sustains) add_loop(recording);
  if (file.normalise) naming_file(file.path, [&] { normalise(recording); });
  amplify(recording, maths::decibels_to_gain(file.gain));
  return zone_of(std::move(recording));
}

}  // namespace

// The length in a header may be wrong or missing, so the frames are counted as they come.
Recording read_recording(const SoundFile& file, const Warn& warn) {
  constexpr Frames block{8192};
  AudioReader reader(file.path, warn);
  naming_file(file.path, [&] { check_format(reader); });
  Recording recording{std::vector<std::vector<float>>(reader.channels()), reader.rate()};
  for (auto frames = reader.read(block); !frames.empty(); frames = reader.read(block))
    naming_file(file.path, [&] { add_frames(recording, frames); });
  naming_file(file.path, [&] {
    if (recording.length() == Frames{}) fail("it holds no audio");
    take_root_and_loop(recording, file);
  });
  return recording;
}

std::vector<Zone> load_zones(const Instrument& instrument, const Warn& warn) {
  std::vector<Zone> zones;
  for (const SoundFile& file : instrument.files) {
    const auto warn_here = [&](const std::string& message) { warn(file.place.before(message)); };
    zones.push_back(at_place(file.place, [&] { return zone_from(file, instrument.sustains, warn_here); }));
    const SoundFile& first =
        instrument
            .files[std::ranges::find(zones, zones.back().root_hertz, &Zone::root_hertz) - zones.begin()];
    if (&first != &file)
      warn_here(fmt::format("{} will never play, since it has the same root as {}; give each a \"root\"",
                            in_quotes(file.path.string()), in_quotes(first.path.string())));
  }
  return zones;
}

theory::PitchRange reach_of(const Instrument& instrument) {
  if (instrument.files.empty()) return {24, 108};
  const std::vector<Zone> zones = load_zones(instrument, ignore_warning);
  const auto pitch_of = [](const Zone& zone) {
    return static_cast<int>(nearest_whole(69 + 12 * maths::log2(zone.root_hertz / 440)));
  };
  const auto [low, high] = std::ranges::minmax_element(zones, {}, pitch_of);
  return {pitch_of(*low) - theory::octave, pitch_of(*high) + theory::octave};
}

}  // namespace crosstown::instruments
