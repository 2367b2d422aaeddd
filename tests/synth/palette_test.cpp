#include "support/check.hpp"
#include "support/measure.hpp"

namespace crosstown::synth {

using score::Sound;

TEST_CASE("palette: each pitched sound is strongest at its pitch, in every register") {
  Palette palette;
  for (const Sound sound :
       {Sound::warm_pad, Sound::round_bass, Sound::felt_mallet, Sound::marimba, Sound::electric_piano,
        Sound::kalimba, Sound::glass, Sound::soft_pluck, Sound::car_horn}) {
    for (const int pitch : {52, 67, 81}) {
      INFO(name_of(sound), " ", pitch);
      const Take take = play_cues(
          palette, {{{}, {}, score::Note{.id = {0}, .sound = sound, .pitch = pitch, .gain = 0.5}}}, 12'000);
      const double in_tune = amplitude_at(take.left, maths::pitch_to_hertz(pitch));
      CHECK(in_tune > 0.03);
      CHECK(in_tune > 3 * amplitude_at(take.left, maths::pitch_to_hertz(pitch + 1)));
      CHECK(in_tune > 3 * amplitude_at(take.left, maths::pitch_to_hertz(pitch - 1)));
    }
  }
}

TEST_CASE("palette: every sound has about the same level") {
  Palette palette;
  for (const std::string_view name : enum_names<Sound>) {
    INFO(name);
    const Take take = play_cues(
        palette, {{{}, {}, score::Note{.id = {0}, .sound = parse_enum<Sound>(name), .gain = 0.1, .pan = -1}}},
        9600);
    CHECK(std::abs(decibels(rms(take.left) / 0.025)) < 4);
  }
}

}  // namespace crosstown::synth
