#include "instruments/sound_files.hpp"

#include <algorithm>
#include <limits>

#include "core/limits.hpp"
#include "core/maths.hpp"
#include "instruments/decoding.hpp"
#include "instruments/sampler_data.hpp"

namespace crosstown::instruments {
namespace {

constexpr theory::Pitch usual_root = 60;
/// A library may have thousands of samples. A sound of a few files gains more from being measured whole.
constexpr Frames longest_held_of_library{1 << 15};
constexpr Frames longest_held{1 << 19};

auto at_file(const SoundFile& file, auto work) {
  return at_place(file.place, [&] { return naming_file(file.path, work); });
}

bool may_loop(const SoundFile& file) {
  return file.looping != Looping::never && file.looping != Looping::one_shot;
}

// A library may give one end of a loop and leave the other to the file, or to the end of the sound.
void take_root_and_loop(Recording& recording, const SoundFile& file) {
  const bool has_own_loop = (file.loop && file.loop->end > Frames{}) || !may_loop(file);
  SamplerData data;
  if (!file.in_bank && (!file.root || !has_own_loop))
    data = read_sampler_data(*file.assets.open(file.path), recording.length());
  if (has_own_loop) data = {data.root, may_loop(file) ? file.loop : std::nullopt};
  const bool must_loop = file.looping == Looping::always || file.looping == Looping::while_held;
  if (!data.loop && must_loop) data.loop = {{}, recording.length()};
  if (data.loop && file.loop) data.loop->start = file.loop->start;
  if (must_loop)
    data.loop->end = std::min({data.loop->end, recording.length(), file.end.value_or(recording.length())});
  if (must_loop && data.loop->start >= data.loop->end) data.loop.reset();
  recording.root_hertz = maths::pitch_to_hertz(file.root ? *file.root : data.root.value_or(usual_root));
  recording.loop = data.loop;
  if (recording.loop) fit_loop(*recording.loop, recording.length());
  unfold_loop(recording, file.loop_direction.value_or(data.direction));
}

void reverse_and_repeat(Recording& recording, const SoundFile& file) {
  const Frames length = recording.length();
  if (length.count * file.repeats > limits::recording_frames)
    fail("played {} times, it is past the limit of {} frames", file.repeats, limits::recording_frames);
  if (file.is_reversed && recording.loop)
    recording.loop = {length - recording.loop->end, length - recording.loop->start};
  for (dsp::Signal& channel : recording.channels) {
    if (file.is_reversed) channel = channel.reversed();
    if (file.repeats > 1) channel = channel.repeated_for(length * file.repeats);
  }
}

struct Prepared {
  Recording recording;
  SampleRate recorded_rate;
  /// For a loop that is left when the note is let go.
  std::optional<Recording> unlooped;
};

// Without its loop, a sound keeps the rate that the loop gave it, so that a voice can pass from one to the
// other.
Prepared prepared(const SoundFile& file, bool sustains, Frames most_held, SampleRate rate, const Warn& warn) {
  const auto warn_here = [&](const std::string& message) { warn(file.place.before(message)); };
  Recording recording = at_place(file.place, [&] { return read_recording(file, warn_here, most_held); });
  std::optional<Recording> unlooped;
  const SampleRate recorded_rate = recording.rate;
  at_file(file, [&] {
    if (file.start > Frames{} || file.end) trim(recording, file.start, file.end);
    reverse_and_repeat(recording, file);
    if (file.looping == Looping::while_held && recording.loop)
      unlooped = {
          .channels = recording.channels, .rate = recording.rate, .is_streamed = recording.is_streamed};
    if (!file.in_bank) convert_rate(recording, rate, file.assets);
    if (unlooped) convert_rate(*unlooped, recording.rate, file.assets);
  });
  if (!recording.loop && file.looping == Looping::as_found && sustains) add_loop(recording);
  return {std::move(recording), recorded_rate, std::move(unlooped)};
}

Zone zone_from(Prepared sound, const SharedCache& cache) {
  const dsp::Loop loop = sound.recording.loop.value_or(dsp::Loop{});
  Zone zone = zone_of(std::move(sound.recording), cache);
  zone.loop = loop;
  zone.recorded_rate = sound.recorded_rate;
  if (sound.unlooped)
    zone.unlooped = std::make_shared<const Zone>(zone_of(std::move(*sound.unlooped), cache));
  return zone;
}

}  // namespace

Recording read_recording(const SoundFile& file, const Warn& warn, Frames most_held) {
  Recording recording = decoded(file, most_held, warn);
  naming_file(file.path, [&] {
    if (recording.length() == Frames{}) fail("it holds no audio");
    take_root_and_loop(recording, file);
  });
  return recording;
}

Zone load_library_zone(const SoundFile& file, SampleRate rate, const SharedCache& cache) {
  return zone_from(prepared(file, false, longest_held_of_library, rate, ignore_warning), cache);
}

// One gain serves all the files, so that soft and loud takes stay as far apart as they were recorded.
std::vector<Zone> load_zones(const Instrument& instrument, const Warn& warn, SampleRate rate,
                             const SharedCache& cache) {
  if (instrument.is_library) return {};
  std::vector<Prepared> takes;
  double shared_gain = std::numeric_limits<double>::max();
  for (const Region& file : instrument.regions) {
    const Recording& take =
        takes.emplace_back(prepared(file, instrument.sustains, longest_held, rate, warn)).recording;
    if (file.normalise)
      shared_gain = std::min(shared_gain, at_file(file, [&] { return normalising_gain(take); }));
  }
  std::vector<Zone> zones;
  for (const Region& file : instrument.regions) {
    Prepared& take = takes[zones.size()];
    if (file.normalise) amplify(take.recording, shared_gain);
    amplify(take.recording, maths::decibels_to_gain(file.gain));
    zones.push_back(zone_from(std::move(take), cache));
  }
  return zones;
}

theory::PitchRange reach_of(const Instrument& instrument) {
  if (instrument.regions.empty()) return {24, 108};
  const std::vector<Zone> zones = load_zones(instrument, ignore_warning);
  theory::PitchRange reach{127, 0};
  for (std::size_t index = 0; index < instrument.regions.size(); ++index) {
    const Region& region = instrument.regions[index];
    if (region.trigger == Trigger::controller || region.waveform == PlainWave::silence) continue;
    theory::PitchRange keys = region.keys;
    if (!zones.empty() && keys.low == 0 && keys.high == 127) {
      const auto root = static_cast<int>(nearest_whole(69 + 12 * maths::log2(zones[index].root_hertz / 440)));
      keys = {root - theory::octave, root + theory::octave};
    }
    reach = {std::min(reach.low, keys.low), std::max(reach.high, keys.high)};
  }
  return reach.low <= reach.high ? reach : theory::PitchRange{};
}

}  // namespace crosstown::instruments
