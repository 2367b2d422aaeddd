// Plays known audio through the mixer, as a composer would: as the clips of a score.
#pragma once

#include <fmt/format.h>
#include <random>

#include "core/maths.hpp"

#include "support/folder.hpp"
#include "support/measure.hpp"
#include "support/staged.hpp"

namespace crosstown::mixing {

inline constexpr int a_second = 48'000;

inline std::vector<float> white_noise(int frames, double amplitude, unsigned seed) {
  std::minstd_rand random(seed);
  std::vector<float> samples(frames);
  for (float& sample : samples)
    sample =
        static_cast<float>(amplitude * (2 * static_cast<double>(random()) / std::minstd_rand::max() - 1));
  return samples;
}

/// Noise that falls by 60 dB.
inline std::vector<float> room_response(int frames, double amplitude, unsigned seed) {
  std::vector<float> samples = white_noise(frames, amplitude, seed);
  for (int frame = 0; frame < frames; ++frame)
    samples[frame] *= static_cast<float>(maths::decibels_to_gain(-60.0 * frame / frames));
  return samples;
}

/// Eight seconds of a sine, at each of these peak levels in turn.
inline std::vector<float> stepped_sine(double hertz, const std::vector<double>& levels) {
  std::vector<float> samples = sine(hertz, 8 * a_second, a_second, 1);
  const std::vector<double> gains = mapped(levels, maths::decibels_to_gain);
  for (std::size_t frame = 0; frame < samples.size(); ++frame)
    samples[frame] *= static_cast<float>(gains[frame * levels.size() / samples.size()]);
  return samples;
}

inline Audio stretch(const std::vector<float>& audio, double from_second, double seconds_long) {
  return Audio(audio).subspan(nearest_whole(from_second * a_second), nearest_whole(seconds_long * a_second));
}

inline double peak_level(const Take& take, double from_second, double seconds_long = 0.1) {
  return decibels(peak(stretch(take.left, from_second, seconds_long)));
}

/// Its score has the layers `a` and `b`, the parameter `danger`, and bars of two seconds.
struct MixingRoom : Folder {
  explicit MixingRoom(const std::vector<float>& a = stepped_sine(1000, {-20}),
                      const std::vector<float>& b = std::vector<float>(std::size_t{8} * a_second)) {
    write_wav(path("a.wav"), {a, a});
    write_wav(path("b.wav"), {b, b});
  }

  Run attempt(const std::string& keys, const std::string& flags = "", const std::string& events = "") const {
    write("score.yaml",
          "city: false\nmusic: {tempo: 120, cadence: none}\nparameters: {danger: {}}\n"
          "layers: {a: {clip: a.wav}, b: {clip: b.wav}}\n" +
              keys);
    write("game.jsonl", log_header + events + line(8, "end"));
    return run("crosstown render score.yaml --events game.jsonl --format float -o out.wav " + flags);
  }

  Take render(const std::string& keys, const std::string& flags = "", const std::string& events = "") const {
    const Run done = attempt(keys, flags, events);
    REQUIRE_MESSAGE(done.status == 0, done.errors);
    return read_take(path("out.wav"));
  }

  Take through(const std::string& effects, const std::string& events = "") const {
    return render(fmt::format("mix: {{a: {{effects: [{}]}}}}\n", effects), "", events);
  }

  std::string refusal(const std::string& keys) const {
    const Run done = attempt(keys);
    CHECK(done.status == 2);
    return done.errors;
  }
};

inline std::string danger_at(double time, double value) {
  return line(time, "parameter", fmt::format("'name':'danger','value':{}", value));
}

}  // namespace crosstown::mixing
