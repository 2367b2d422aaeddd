// Renders a scenario to audio, MIDI and a timing log, streaming all three.
#pragma once

#include "pipeline/play.hpp"
#include "pipeline/recorder.hpp"

namespace crosstown::pipeline {

struct RenderRequest {
  PlayRequest play;
  std::optional<std::filesystem::path> output;
  /// Empty leaves out the audio, and changes nothing else.
  std::optional<AudioOptions> audio = AudioOptions{};
};

struct RenderResult {
  score::Summary summary;
  Micros length;
  std::vector<std::filesystem::path> files;
};

RenderResult render(const RenderRequest& request, const Observer& observer = {});

}  // namespace crosstown::pipeline
