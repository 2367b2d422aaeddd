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
dsp::Signal tapered(const dsp::Signal& channel, Frames rise, Frames fall) {
  constexpr float inaudible = 1e-4F;
  std::vector<float> start = channel.read({}, rise);
  std::vector<float> end = channel.read(channel.length() - fall, fall);
  if (!start.empty() && std::abs(start.front()) >= inaudible) sounds::fade_in(start.begin(), rise);
  if (!end.empty() && std::abs(end.back()) >= inaudible) sounds::fade_in(end.rbegin(), fall);
  return channel.patched({}, std::move(start)).patched(channel.length() - fall, std::move(end));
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
  std::vector<float> wave(length);
  const auto looped = [&] {
    return Recording{{dsp::Signal(wave)}, rate, hertz / static_cast<double>(length), {{{}, {length}}}};
  };
  if (waveform == PlainWave::noise) {
    Rng rng(0, "noise");
    for (float& value : wave) value = static_cast<float>(rng.uniform(-0.25, 0.25));
    return looped();
  }
  std::vector<double> cycle(length);
  for (std::int64_t at = 0; at < length; ++at)
    cycle[at] = maths::sin(maths::two_pi * ratio(Frames{at}, {length}));
  for (std::int64_t harmonic = 1; harmonic * 12 <= length * 5; ++harmonic) {
    const double amplitude = amplitude_of(waveform, harmonic);
    for (std::int64_t at = 0; at < length && amplitude != 0; ++at)
      wave[at] += static_cast<float>(amplitude * cycle[harmonic * at % length]);
  }
  return looped();
}

// The end turns into what comes just before the loop's start. The two are unrelated, so they cross at equal
// power.
void add_loop(Recording& recording) {
  const Frames length = recording.length();
  const Frames seam = std::min(length / 4, recording.rate.frames(seconds(0.25)));
  for (dsp::Signal& channel : recording.channels) {
    const std::vector<float> start = channel.read({}, seam);
    std::vector<float> end = channel.read(length - seam, seam);
    for (Frames i; i < seam; i += Frames{1}) {
      const double angle = std::numbers::pi / 2 * maths::ease(ratio(i, seam));
      end[i.count] =
          static_cast<float>(end[i.count] * maths::cos(angle) + start[i.count] * maths::sin(angle));
    }
    channel = channel.patched(length - seam, std::move(end));
  }
  recording.loop = {seam, length};
}

// A turn plays its frame once. What follows the loop is dropped, since no voice reaches it.
void unfold_loop(Recording& recording, LoopDirection direction) {
  if (!recording.loop || direction == LoopDirection::forward) return;
  const auto [start, end] = *recording.loop;
  const bool returns = direction == LoopDirection::there_and_back;
  const Frames lowest = start + Frames{returns ? 1 : 0};
  for (dsp::Signal& channel : recording.channels)
    channel =
        channel.part({}, end).followed_by(channel.part(lowest, std::max(lowest, end - Frames{1})).reversed());
  recording.loop = {returns ? start : end - Frames{1}, recording.length()};
}

// A start within the loop has the loop's head written out after its end.
void trim(Recording& recording, Frames start, std::optional<Frames> end) {
  const Frames last = std::min(recording.length(), end.value_or(recording.length()));
  if (start >= last) fail("it would start at frame {}, and ends at frame {}", start.count, last.count);
  std::optional<dsp::Loop>& loop = recording.loop;
  if (loop && (loop->end > last || loop->end <= start)) loop.reset();
  const bool starts_in_loop = loop && loop->start < start;
  for (dsp::Signal& channel : recording.channels)
    channel = starts_in_loop ? channel.part(start, loop->end).followed_by(channel.part(loop->start, start))
                             : channel.part(start, last);
  if (loop)
    loop = starts_in_loop ? dsp::Loop{{}, loop->end - loop->start}
                          : dsp::Loop{loop->start - start, loop->end - start};
}

// The loop is written out once more on each side of its seam, so that the filter sees no edge there.
void convert_rate(Recording& recording, SampleRate rate, const Assets& assets) {
  constexpr std::int64_t high_enough = 96'000;
  std::optional<dsp::Loop>& loop = recording.loop;
  const std::int64_t factor = (high_enough + recording.rate.hertz - 1) / recording.rate.hertz;
  if (recording.rate.hertz == rate.hertz || (loop && factor == 1)) return;
  if (loop) rate = {recording.rate.hertz * factor};
  if (recording.length().count * rate.hertz / recording.rate.hertz >
      4 * std::int64_t{limits::recording_frames})
    fail("at {} Hz it would be past the limit of {} frames", rate.hertz,
         4 * std::int64_t{limits::recording_frames});
  const auto converter = assets.share<dsp::RateConverter>(
      checksum(fmt::format("converter {} {}", recording.rate.hertz, rate.hertz)),
      [&] { return dsp::RateConverter(recording.rate, rate); });
  for (dsp::Signal& channel : recording.channels) {
    if (loop)
      channel =
          channel.part({}, loop->end)
              .followed_by(channel.part(loop->start, loop->end).repeated_for({2 * dsp::conversion_reach}));
    channel = channel.converted(converter);
  }
  if (loop)
    loop = {(loop->start + Frames{dsp::conversion_reach}) * factor,
            (loop->end + Frames{dsp::conversion_reach}) * factor};
  recording.bandwidth *= std::min(1.0, ratio(Frames{recording.rate.hertz}, Frames{rate.hertz}));
  recording.rate = rate;
}

// It is judged by its loudest moment, since a recording may begin with silence or swell slowly.
double normalising_gain(const Recording& recording) {
  const Frames span = recording.rate.frames(sounds::judged_span);
  std::vector<double> leaving(span.count);
  double energy = 0;
  double most = 0;
  for (Frames at; at < recording.length(); at += span) {
    std::vector<double> entering(span.count);
    for (const dsp::Signal& channel : recording.channels)
      std::ranges::transform(entering, channel.read(at, span), entering.begin(),
                             [](double sum, double value) { return sum + value * value; });
    for (std::size_t i = 0; i < entering.size(); ++i)
      most = std::max(most, energy += entering[i] - leaving[i]);
    leaving = std::move(entering);
  }
  const double rms = std::sqrt(most / static_cast<double>(span.count * std::ssize(recording.channels)));
  if (rms < 1e-6) fail("it holds only silence");
  return sounds::standard_rms / rms;
}

void amplify(Recording& recording, double gain) {
  for (dsp::Signal& channel : recording.channels) channel = channel.amplified(static_cast<float>(gain));
}

Zone zone_of(Recording recording, const std::shared_ptr<dsp::PageCache>& cache) {
  const auto at_most = [&](double time) {
    return std::min(recording.length() / 4, recording.rate.frames(seconds(time)));
  };
  const auto sample_of = [&](const dsp::Signal& channel) {
    const dsp::Signal whole = recording.loop ? channel : tapered(channel, at_most(0.001), at_most(0.005));
    return dsp::Sample(whole, recording.rate, recording.loop, recording.is_streamed ? cache : nullptr,
                       recording.bandwidth);
  };
  Zone zone{sample_of(recording.channels.front()), recording.root_hertz};
  if (recording.channels.size() > 1) zone.right = sample_of(recording.channels.back());
  return zone;
}

}  // namespace crosstown::instruments
