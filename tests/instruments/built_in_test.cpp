#include "support/check.hpp"
#include "support/measure.hpp"

namespace crosstown::synth {

TEST_CASE("built-in sounds: each pitched sound is strongest at its pitch, in every register") {
  Sampler sampler;
  for (const Sound sound :
       {&sounds::warm_pad, &sounds::round_bass, &sounds::felt_mallet, &sounds::marimba,
        &sounds::electric_piano, &sounds::kalimba, &sounds::glass, &sounds::soft_pluck, &sounds::car_horn,
        &sounds::van_horn, &sounds::truck_horn, &sounds::air_pad, &sounds::hum, &sounds::chime}) {
    for (const int pitch : {52, 67, 81}) {
      INFO(sound->name, " ", pitch);
      const Take take = play_cues(
          sampler, {{{}, {}, score::Note{.id = {0}, .sound = sound, .pitch = pitch, .gain = 0.5}}}, 12'000);
      const double in_tune = amplitude_at(take.left, maths::pitch_to_hertz(pitch));
      CHECK(in_tune > 0.03);
      CHECK(in_tune > 3 * amplitude_at(take.left, maths::pitch_to_hertz(pitch + 1)));
      CHECK(in_tune > 3 * amplitude_at(take.left, maths::pitch_to_hertz(pitch - 1)));
    }
  }
}

TEST_CASE("built-in sounds: every sound has about the same level") {
  Sampler sampler;
  for (const Sound sound : instruments::Instruments().all()) {
    INFO(sound->name);
    const Take take =
        play_cues(sampler, {{{}, {}, score::Note{.id = {0}, .sound = sound, .gain = 0.1, .pan = -1}}}, 9600);
    CHECK(std::abs(decibels(rms(take.left) / 0.025)) < 4);
  }
}

TEST_CASE("built-in sounds: loops have no seam, and other sounds begin and end in silence") {
  Sampler sampler;
  for (const Sound sound : instruments::Instruments().all()) {
    INFO(sound->name);
    const dsp::Sample& sample = sampler.zone_for(sound, {}).sample;
    const auto length = static_cast<int>(sample.length().count);
    const Take take = play_cues(
        sampler, {{{}, {}, score::Note{.id = {0}, .sound = sound, .gain = 0.1, .pan = -1}}}, length + 2000);
    const Audio audio = take.left;
    CHECK(sample.loops() == sound->sustains);
    if (sample.loops()) {
      CHECK(sharpest_corner(audio.subspan(length - 4, 8)) <=
            1.05 * sharpest_corner(audio.subspan(100, length - 200)));
    } else {
      CHECK(peak(audio.first(2)) < 1e-3);
      CHECK(peak(audio.subspan(length - 10)) < 1e-5);
    }
  }
}

TEST_CASE("built-in sounds: a pulse grows duller as it rings, so it blooms in reverse") {
  Sampler sampler;
  for (const Sound sound : {&sounds::felt_mallet, &sounds::marimba, &sounds::electric_piano, &sounds::kalimba,
                            &sounds::glass, &sounds::soft_pluck}) {
    INFO(sound->name);
    const Take take = play_cues(
        sampler, {{{}, {}, score::Note{.id = {0}, .sound = sound, .pitch = 60, .gain = 0.5}}}, 48'000);
    const auto brightness = [&](int from) {
      const Audio part = Audio(take.left).subspan(from, 2400);
      return sharpest_corner(part) / peak(part);
    };
    CHECK(brightness(300) > 1.3 * brightness(40'000));
  }
}

TEST_CASE("built-in sounds: only what is played gets built, in registers close to the note") {
  Sampler sampler;
  CHECK(sampler.built() == 0);
  for (int pitch = 48; pitch < 84; ++pitch)
    CHECK(std::abs(12 * maths::log2(sampler.zone_for(&sounds::kalimba, pitch).root_hertz /
                                    maths::pitch_to_hertz(pitch))) < 3.1);
  CHECK(sampler.built() == 7);
}

}  // namespace crosstown::synth
