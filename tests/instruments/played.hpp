// Plays notes on the sound "x" of a scenario, beside files of pure tones.
#pragma once

#include "scenario/scenario.hpp"
#include "support/check.hpp"
#include "support/folder.hpp"
#include "support/measure.hpp"

namespace crosstown {

struct Strike {
  std::optional<int> pitch = 69;
  int velocity = 127;
  double hold = 0.4;
  std::string sound = "x";
};

inline Audio during(const std::vector<float>& side, double from_second, double to_second) {
  return Audio(side).subspan(std::lround(from_second * 48'000),
                             std::lround((to_second - from_second) * 48'000));
}

/// It has 200.wav, 300.wav and so on to 600.wav: two seconds each, of that frequency.
struct Studio : Folder {
  Studio() {
    for (int hertz = 200; hertz <= 600; hertz += 100)
      write_wav(write(fmt::format("{}.wav", hertz), ""), {sine(hertz, 96'000)});
  }

  /// A note every half second, and then two seconds more.
  Take play(const std::string& sound, const std::vector<Strike>& strikes = {{}}) {
    warnings.clear();
    const scenario::Scenario scenario =
        scenario::load(Assets(), write("a.yaml", "sounds:\n  x: " + sound), {},
                       [&](const std::string& warning) { warnings += warning + "\n"; });
    std::vector<score::Cue> cues;
    for (const Strike& strike : strikes) {
      const auto id = static_cast<int>(cues.size());
      score::Note note{.id = {id}, .sound = scenario.sounds.named(strike.sound), .pitch = strike.pitch};
      note.gain = score::gain_for(strike.velocity) / score::loudest_gain;
      note.length = SampleRate{}.frames(seconds(strike.hold));
      note.fade_out = {480};
      note.velocity = strike.velocity;
      note.lets_go = true;
      cues.push_back({{}, Frames{24'000} * id, note});
    }
    synth::Sampler sampler;
    return play_cues(sampler, cues, 24'000 * static_cast<int>(strikes.size() + 4));
  }

  /// The frequency of each note, to the nearest hertz.
  std::vector<int> heard(const std::string& sound, const std::vector<Strike>& strikes) {
    const Take take = play(sound, strikes);
    std::vector<int> hertz;
    for (double at = 0; hertz.size() < strikes.size(); at += 0.5)
      hertz.push_back(static_cast<int>(std::lround(frequency(during(take.left, at + 0.1, at + 0.3)))));
    return hertz;
  }

  std::string sfz(const std::string& text) const {
    write("x.sfz", text);
    return "{sfz: x.sfz}";
  }

  std::string warnings;
};

using Hertz = std::vector<int>;

}  // namespace crosstown
