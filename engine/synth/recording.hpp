// Makes a user's recording fit to play: no click at its ends, a loop if it needs one, and the palette's
// level.
#pragma once

#include "synth/palette.hpp"

namespace crosstown::synth {

enum class LoopDirection { forward, there_and_back, backward };

struct Recording {
  /// One or two, of the same length.
  std::vector<std::vector<float>> channels;
  SampleRate rate;
  double root_hertz = 0;
  std::optional<dsp::Loop> loop;

  Frames length() const { return {std::ssize(channels.front())}; }
};

/// Loops all but the start, with a crossfade at the seam.
void add_loop(Recording& recording);
/// Writes out the laps of its loop that run in reverse, so that a voice need only go forward.
void unfold_loop(Recording& recording, LoopDirection direction);
/// Throws an Error if the recording is silent.
void normalise(Recording& recording);
void amplify(Recording& recording, double gain);
Zone zone_of(Recording recording);

}  // namespace crosstown::synth
