#include "instruments/recording.hpp"

#include <cmath>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/maths.hpp"
#include "dsp/rate_conversion.hpp"
#include "instruments/sounds/workbench.hpp"

namespace crosstown::instruments {
namespace {

/// An end that is silent already is left exactly as it was recorded.
void taper(auto edge, Frames length) {
  constexpr float inaudible = 1e-4F;
  if (std::abs(*edge) < inaudible) return;
  sounds::fade_in(edge, length);
}

double amplitude_of(PlainWave waveform, std::int64_t harmonic) {
  const auto number = static_cast<double>(harmonic);
  const bool is_odd = harmonic % 2 == 1;
  if (waveform == PlainWave::saw) return (is_odd ? 2 : -2) / (std::numbers::pi * number);
  if (waveform == PlainWave::sine || !is_odd) return harmonic == 1 ? 1 : 0;
  if (waveform == PlainWave::square) return 4 / (std::numbers::pi * number);
  return (harmonic % 4 == 1 ? 8 : -8) / (std::numbers::pi * std::numbers::pi * number * number);
}

}  // namespace

Recording recording_of(PlainWave waveform, theory::Pitch pitch, SampleRate rate) {
  const auto hertz = static_cast<double>(rate.hertz);
  const std::int64_t length =
      waveform == PlainWave::noise
          ? 4 * rate.hertz
          : std::max<std::int64_t>(16, nearest_whole(hertz / maths::pitch_to_hertz(pitch)));
  Recording recording{
      {std::vector<float>(length)}, rate, hertz / static_cast<double>(length), {{{}, {length}}}};
  std::vector<float>& wave = recording.channels.front();
  if (waveform == PlainWave::noise) {
    Rng rng(0, "noise");
    for (float& value : wave) value = static_cast<float>(rng.uniform(-0.25, 0.25));
    return recording;
  }
  std::vector<double> cycle(length);
  for (std::int64_t at = 0; at < length; ++at)
    cycle[at] = maths::sin(maths::two_pi * ratio(Frames{at}, {length}));
  for (std::int64_t harmonic = 1; harmonic * 12 <= length * 5; ++harmonic) {
    const double amplitude = amplitude_of(waveform, harmonic);
    for (std::int64_t at = 0; at < length && amplitude != 0; ++at)
      wave[at] += static_cast<float>(amplitude * cycle[harmonic * at % length]);
  }
  return recording;
}

// The end turns into what comes just before the loop's start. The two are unrelated, so they cross at equal
// power.
void add_loop(Recording& recording) {
  const Frames length = recording.length();
  const Frames seam = std::min(length / 4, recording.rate.frames(seconds(0.25)));
  for (std::vector<float>& channel : recording.channels) {
    for (Frames i; i < seam; i += Frames{1}) {
      const double angle = std::numbers::pi / 2 * maths::ease(ratio(i, seam));
      float& value = channel[(length - seam + i).count];
      value = static_cast<float>(value * maths::cos(angle) + channel[i.count] * maths::sin(angle));
    }
  }
  recording.loop = {seam, length};
}

// A turn plays its frame once. What follows the loop is dropped, since no voice reaches it.
void unfold_loop(Recording& recording, LoopDirection direction) {
  if (!recording.loop || direction == LoopDirection::forward) return;
  const auto [start, end] = *recording.loop;
  const bool returns = direction == LoopDirection::there_and_back;
  for (std::vector<float>& channel : recording.channels) {
    channel.resize(end.count);
    for (std::int64_t frame = end.count - 2; frame >= start.count + (returns ? 1 : 0); --frame)
      channel.push_back(channel[frame]);
  }
  recording.loop = {returns ? start : end - Frames{1}, recording.length()};
}

// A start within the loop has the loop's head written out after its end.
void trim(Recording& recording, Frames start, std::optional<Frames> end) {
  const Frames last = std::min(recording.length(), end.value_or(recording.length()));
  if (start >= last) fail("it would start at frame {}, and ends at frame {}", start.count, last.count);
  std::optional<dsp::Loop>& loop = recording.loop;
  if (loop && (loop->end > last || loop->end <= start)) loop.reset();
  for (std::vector<float>& channel : recording.channels) {
    channel.resize(last.count);
    if (loop && loop->start < start) {
      channel.resize(loop->end.count);
      for (Frames frame = loop->start; frame < start; frame += Frames{1})
        channel.push_back(channel[frame.count]);
    }
    channel.erase(channel.begin(), channel.begin() + start.count);
  }
  if (loop)
    loop = loop->start < start ? dsp::Loop{{}, loop->end - loop->start}
                               : dsp::Loop{loop->start - start, loop->end - start};
}

// The loop is written out once more on each side of its seam, so that the filter sees no edge there.
void convert_rate(Recording& recording, SampleRate rate) {
  constexpr std::int64_t high_enough = 96'000;
  std::optional<dsp::Loop>& loop = recording.loop;
  const std::int64_t factor = (high_enough + recording.rate.hertz - 1) / recording.rate.hertz;
  if (recording.rate.hertz == rate.hertz || (loop && factor == 1)) return;
  if (loop) rate = {recording.rate.hertz * factor};
  if (recording.length().count * rate.hertz / recording.rate.hertz >
      4 * std::int64_t{limits::recording_frames})
    fail("at {} Hz it would be past the limit of {} frames", rate.hertz,
         4 * std::int64_t{limits::recording_frames});
  for (std::vector<float>& channel : recording.channels) {
    if (loop) channel.resize(loop->end.count);
    for (int frame = 0; loop && frame < 2 * dsp::conversion_reach; ++frame)
      channel.push_back(channel[loop->start.count + frame]);
    channel = dsp::convert_rate(channel, recording.rate, rate);
  }
  if (loop)
    loop = {(loop->start + Frames{dsp::conversion_reach}) * factor,
            (loop->end + Frames{dsp::conversion_reach}) * factor};
  recording.rate = rate;
}

// It is judged by its loudest moment, since a recording may begin with silence or swell slowly.
double normalising_gain(const Recording& recording) {
  const std::int64_t span = recording.rate.frames(sounds::judged_span).count;
  double energy = 0;
  double most = 0;
  for (std::int64_t i = 0; i < recording.length().count; ++i) {
    for (const std::vector<float>& channel : recording.channels) {
      const double leaving = i < span ? 0 : channel[i - span];
      energy += double{channel[i]} * channel[i] - leaving * leaving;
    }
    most = std::max(most, energy);
  }
  const double rms = std::sqrt(most / static_cast<double>(span * std::ssize(recording.channels)));
  if (rms < 1e-6) fail("it holds only silence");
  return sounds::standard_rms / rms;
}

void amplify(Recording& recording, double gain) {
  for (std::vector<float>& channel : recording.channels) {
    for (float& value : channel) value *= static_cast<float>(gain);
  }
}

Zone zone_of(Recording recording) {
  const auto at_most = [&](double time) {
    return std::min(recording.length() / 4, recording.rate.frames(seconds(time)));
  };
  for (std::vector<float>& channel : recording.channels) {
    if (recording.loop) continue;
    taper(channel.begin(), at_most(0.001));
    taper(channel.rbegin(), at_most(0.005));
  }
  Zone zone{{recording.channels.front(), recording.rate, recording.loop}, recording.root_hertz};
  if (recording.channels.size() > 1)
    zone.right.emplace(recording.channels.back(), recording.rate, recording.loop);
  return zone;
}

}  // namespace crosstown::instruments
