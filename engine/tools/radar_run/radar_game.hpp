// Charts a song, plays it, and writes the radar log, its sound, its page and its score.
#pragma once

#include "radar/run_key.hpp"
#include "radar/survey.hpp"
#include "render/render.hpp"

namespace crosstown::tools {

struct RadarRequest {
  std::filesystem::path song;
  std::optional<std::string> tracks_file;
  std::vector<std::string> track_assignments;
  /// In place of every payload but a label.
  std::optional<Share> chance;
  radar::Attempt attempt;
  /// In place of all the above but the song.
  std::optional<radar::RunKey> replay;
  int survey_runs = 100;

  /// In place of the built-in sounds. It changes nothing but the audio.
  std::optional<std::filesystem::path> soundfont;
  std::optional<std::filesystem::path> output;
  std::optional<AudioOptions> audio;
  SampleRate rate;
  bool has_report = false;
  std::optional<std::filesystem::path> scores;
};

struct RadarResult {
  std::int64_t beats = 0;
  radar::Run run;
  radar::RunKey key;
  radar::Survey survey;
  /// Empty without a file of scores.
  std::string ranking;
  std::vector<std::filesystem::path> files;
};

/// A replay whose score is not the one claimed writes nothing.
RadarResult play_radar(const RadarRequest& request, const Observer& observer = {});

}  // namespace crosstown::tools
