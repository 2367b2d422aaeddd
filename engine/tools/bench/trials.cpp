#include "bench/trials.hpp"

#include <cmath>

#include "bench/results.hpp"
#include "dsp/partials.hpp"

namespace crosstown::bench {

namespace {

constexpr std::array tone_hertz{110, 139, 165, 196, 233, 277, 330, 392};

dsp::Sample looped_tone(int hertz, Timbre timbre, SampleRate rate) {
  constexpr int brightest_hertz = 16'000;
  const int harmonics = timbre == Timbre::bright ? brightest_hertz / hertz : 8;
  constexpr double rms = 0.25;
  double power = 0;
  for (int harmonic = 1; harmonic <= harmonics; ++harmonic) power += 0.5 / (harmonic * harmonic);
  std::vector<dsp::Partial> partials;
  for (int harmonic = 1; harmonic <= harmonics; ++harmonic)
    partials.push_back({static_cast<double>(hertz * harmonic), rms / std::sqrt(power) / harmonic});
  const Frames length = rate.frames(one_second);
  return {dsp::sum_partials(partials, length, rate), rate, dsp::Loop{{}, length}};
}

const std::array<instruments::Instrument, tone_hertz.size()>& tones() {
  static const auto all = [] {
    std::array<instruments::Instrument, tone_hertz.size()> rows;
    rows.fill({.name = "tones"});
    return rows;
  }();
  return all;
}

/// Dealt to racks as a city's engines are.
const std::shared_ptr<const score::Layer>& load_layer() {
  static const auto layer =
      std::make_shared<const score::Layer>(score::Layer{.name = "load", .voices = {.racks = 8}});
  return layer;
}

/// Spreads the indices evenly over -1 to 1, in a different order for each prime.
double scatter(double index, int prime) { return 2 * std::fmod((index + 1) * std::sqrt(prime), 1) - 1; }

using score::Note;

constexpr int feature_voices = 256;

Trial feature(const char* name, Frames length, const std::function<void(Note&)>& add_feature) {
  Trial trial{"feature", name, voice_load(feature_voices, length, bench_rate)};
  for (Note& note : trial.notes) {
    note.vibrato = {};
    note.tremolo = {};
    add_feature(note);
  }
  return trial;
}

/// As the engines of cars are, five times a second.
Trial steered_voices(Frames length) {
  Trial trial = feature("ramps", length, [](Note& /*note*/) {});
  trial.steer = [notes = trial.notes](score::CueSink& synth, Frames from, Frames to) {
    constexpr Frames gap = bench_rate.frames(seconds(0.2));
    for (Frames at = round_up(from, gap); at < to; at += gap) {
      const double side = at / gap % 2 == 0 ? 1 : -1;
      for (const Note& note : notes)
        synth.play({{}, at, score::Ramp{note.id, gap, note.cents + 20 * side, note.gain, note.pan * side}});
    }
  };
  return trial;
}

Trial effect(const char* name, Frames length, const score::StripLevels& levels, score::Effects effects = {}) {
  Trial trial{"effect", name, voice_load(1, length, bench_rate)};
  trial.setup.mix.strips = {{levels, load_layer()}};
  trial.steer = [effects](score::CueSink& synth, Frames from, Frames /*to*/) {
    if (from == Frames{}) synth.play({{}, {}, effects});
  };
  return trial;
}

Trial ducking(Frames length) {
  Trial trial = effect("duck", length, {});
  trial.setup.mix.master.effects = {
      {.kind = &effects::duck, .values = {-9, 0.02, 0.3, -25}, .by = {load_layer()->name}}};
  return trial;
}

/// In stereo, and falling by 60 dB.
std::shared_ptr<const effects::Impulse> room_of_noise() {
  const Frames length = bench_rate.frames(seconds(3));
  effects::Impulse room{{{}, {}}, bench_rate};
  for (Frames at; at < length; at += Frames{1}) {
    const auto frame = static_cast<double>(at.count);
    const double level = maths::decibels_to_gain(-60 * ratio(at, length));
    room.channels[0].push_back(static_cast<float>(level * scatter(frame * frame, 2)));
    room.channels[1].push_back(static_cast<float>(level * scatter(frame * frame, 3)));
  }
  return std::make_shared<effects::Impulse>(std::move(room));
}

}  // namespace

mixer::Setup voice_load_setup() { return {.mix = score::MixSettings::of({load_layer()})}; }

synth::Sampler voice_load_sampler(SampleRate rate, Timbre timbre) {
  synth::Sampler sampler;
  for (std::size_t index = 0; index < tone_hertz.size(); ++index)
    sampler.replace(&tones()[index],
                    {looped_tone(tone_hertz[index], timbre, rate), static_cast<double>(tone_hertz[index])});
  return sampler;
}

std::vector<score::Note> voice_load(int voices, Frames length, SampleRate rate) {
  std::vector<score::Note> notes(voices);
  for (int index = 0; index < voices; ++index) {
    score::Note& note = notes[index];
    const auto cents = static_cast<double>(nearest_whole(2400 * (index + 0.5) / voices - 1200));
    note.id = {index};
    note.layer = load_layer().get();
    note.sound = &tones()[static_cast<int>((scatter(index, 7) + 1) / 2 * tone_hertz.size())];
    note.cents = cents == 0 ? 1 : cents;  // In unison, some engines skip the interpolation.
    note.gain = 0.5 / std::sqrt(voices);
    note.pan = 0.9 * scatter(index, 5);
    note.fade_in = rate.frames(seconds(0.01));
    note.fade_out = std::min(length, rate.frames(seconds(0.05)));
    note.length = length - note.fade_out;
    note.skip = seconds((scatter(index * index, 11) + 1) / 3);
    note.vibrato = {5 + 0.5 * scatter(index, 2), 20};
    note.tremolo = {3 + 0.3 * scatter(index, 3), 0.3};
  }
  return notes;
}

std::vector<Trial> breakdown_trials(Frames length) {
  constexpr Share send = percent(30);
  return {
      feature("none", length, [](Note& /*note*/) {}),
      feature("vibrato", length,
              [](Note& note) {
                note.vibrato = {5, 20};
              }),
      feature("tremolo", length,
              [](Note& note) {
                note.tremolo = {3, 0.3};
              }),
      feature("portamento", length,
              [&](Note& note) {
                note.portamento = {-200, length};
              }),
      feature("reverse", length, [](Note& note) { note.reverse = true; }), steered_voices(length),
      // A sudden start needs every frame, as a bright sound does.
      feature("full band", length, [](Note& note) { note.fade_in = {}; }), effect("none", length, {}),
      effect("reverb", length, {.reverb = send}),
      effect("reverb and echo", length, {.reverb = send, .echo = send}, {.echo = 1}),
      effect("low-pass", length, {}, {.low_pass_hertz = 1000}),
      effect("high-pass", length, {}, {.high_pass_hertz = 300}), effect("limiting", length, {.gain = 24}),
      effect("eq", length, {.effects = {{{&effects::eq, {1000, -6, 1}}}}}),
      effect("compress", length, {.effects = {{{&effects::compress, {-40, 3, 0.01, 0.15, 6, 0}}}}}),
      ducking(length), effect("chorus", length, {.effects = {{{&effects::chorus, {0.6, 0.4, 0.015, 0.5}}}}}),
      effect("convolve, 3 s", length,
             {.effects = {{{.kind = &effects::convolve, .values = {1, 0}, .file = {"", room_of_noise()}}}}})};
}

}  // namespace crosstown::bench
