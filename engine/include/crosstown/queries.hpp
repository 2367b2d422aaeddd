#pragma once

// What an engine answers when a game asks about the score, and about what is being heard. Each answer is a
// copy, which the game may keep.
#include <cstdint>
#include <string>
#include <vector>

namespace crosstown {

struct ParameterInfo {
  std::string name;
  double low = 0;
  double high = 1;
  /// Its value as the piece opens, and as it is being heard.
  double start = 0;
  double value = 0;
  /// It follows the game's events until something sets it.
  bool is_built_in = false;
};

/// The names that a score answers to, each in the order of the score.
struct ScoreInfo {
  /// The scenario's `name` key.
  std::string name;
  std::vector<ParameterInfo> parameters;
  std::vector<std::string> signals;
  std::vector<std::string> sections;
  std::vector<std::string> layers;
  std::vector<std::string> buses;
};

/// Where the music is, at the next frame that `render` will give.
struct Position {
  /// Both count from 0 at the start, and stand still in a pause. A beat is a quarter note in every metre.
  double seconds = 0;
  double beats = 0;
  /// Both count from 1, so beat 2.5 is half way through the second beat of the bar.
  std::int64_t bar = 1;
  double beat = 1;
  /// In beats a minute.
  double tempo = 0;
  int numerator = 4;
  int denominator = 4;
  /// Such as "Am7". It is empty where the harmony is a scale, and not a written chord.
  std::string chord;
  std::string key;
  std::string scale;
  /// The scale, as a bit for each pitch class from C.
  int tones = 0;
  /// Empty in a score with no sections.
  std::string section;
  /// The built-in's name, or the file's without its folder and its ending.
  std::string scenario;
};

/// How a layer, a bus or the whole "mix" has been since the meters were last taken.
struct StripMeter {
  std::string name;
  /// The largest sample that it gave, where 1 is full scale.
  double peak = 0;
  /// The most that its effects turned it down, in decibels.
  double reduction = 0;
};

}  // namespace crosstown
