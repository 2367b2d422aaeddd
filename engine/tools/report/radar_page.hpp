// The page on which a radar run plays in time with its audio.
#pragma once

#include "radar/survey.hpp"
#include "radar/tracks_file.hpp"
#include "report/page.hpp"

namespace crosstown::report {

struct RadarStory {
  const radar::Chart& chart;
  const radar::Run& run;
  const radar::Survey& survey;
  Micros length;
  Link audio;
  /// The file of the song alone. Empty for none.
  std::string song_audio;
  radar::Look look;
};

void write_radar_page(const std::string& title, const RadarStory& story, ByteSink& file);

}  // namespace crosstown::report
