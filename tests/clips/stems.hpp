// Makes recordings, and renders scores of them as a user would.
#pragma once

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "support/live.hpp"
#include "support/staged.hpp"

namespace crosstown {

/// At 120 BPM and 48 kHz.
inline constexpr int beat_frames = 24'000;
inline constexpr int bar_frames = 4 * beat_frames;

inline std::vector<float> noise_of(int seed, std::int64_t frames, double amplitude = 0.1) {
  Rng rng(seed, "noise");
  std::vector<float> wave(frames);
  for (float& sample : wave) sample = static_cast<float>(rng.uniform(-amplitude, amplitude));
  return wave;
}

/// In both sides of a WAV file.
inline std::vector<float> write_noise(const Folder& folder, const std::string& name, int seed,
                                      std::int64_t frames) {
  std::vector<float> wave = noise_of(seed, frames);
  write_wav(folder.path(name), {wave, wave});
  return wave;
}

inline Audio stretch_of(const std::vector<float>& audio, std::int64_t from, std::int64_t frames) {
  REQUIRE(from + frames <= std::ssize(audio));
  return Audio(audio).subspan(from, frames);
}

struct ScoreRender {
  Take take;
  std::vector<nlohmann::json> log;

  std::vector<nlohmann::json> lines(const std::string& type, const std::string& layer = "") const {
    std::vector<nlohmann::json> found = log;
    std::erase_if(found, [&](const nlohmann::json& one) {
      return one["type"] != type || (!layer.empty() && one["layer"] != layer);
    });
    return found;
  }

  /// Such as "0 calm, 8 combat", in beats.
  std::string form() const {
    const auto entry = [](const nlohmann::json& one) {
      return fmt::format("{:g} {}", one["beat"].get<double>(), one["name"].get<std::string>());
    };
    return fmt::to_string(fmt::join(mapped(lines("section"), entry), ", "));
  }

  /// Whether the left side has exactly that recording, from a frame of each and for so many.
  bool has(std::int64_t at, const std::vector<float>& clip, std::int64_t from, std::int64_t frames) const {
    return std::ranges::equal(stretch_of(take.left, at, frames), stretch_of(clip, from, frames));
  }
};

/// The score has no city. `events` are lines of a log.
inline ScoreRender render_score(const Folder& folder, const std::string& yaml, double seconds,
                                const std::string& events = "", const std::string& flags = "") {
  folder.write("score.yaml", "city: false\n" + yaml);
  folder.write("game.jsonl", log_header + events);
  const Folder::Run run = folder.run(fmt::format(
      "crosstown render score.yaml --events game.jsonl --duration {} --format float -o out.wav {}", seconds,
      flags));
  REQUIRE_MESSAGE(run.status == 0, run.errors);
  const auto parse = [](const std::string& text) { return nlohmann::json::parse(text); };
  return {read_take(folder.path("out.wav")),
          flags.empty() ? mapped(lines_after_header(folder.read("out.timing.jsonl")), parse)
                        : std::vector<nlohmann::json>()};
}

inline std::string fault_of_score(const Folder& folder, const std::string& yaml) {
  return error_of([&] { scenario::load({}, folder.write("score.yaml", "city: false\n" + yaml)); });
}

inline std::string call_line(double time, const std::string& section) {
  return line(time, "section", fmt::format("'name':'{}'", section));
}

inline std::string danger_line(double time, double value) {
  return line(time, "parameter", fmt::format("'name':'danger','value':{}", value));
}

/// The quietest and the loudest stretch, in decibels against `usual`.
inline std::pair<double, double> level_range(Audio audio, std::size_t window, double usual) {
  std::vector<double> levels;
  for (std::size_t at = 0; at + window <= audio.size(); at += window)
    levels.push_back(decibels(rms(audio.subspan(at, window)) / usual));
  return {std::ranges::min(levels), std::ranges::max(levels)};
}

}  // namespace crosstown
