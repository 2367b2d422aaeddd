// Makes a user's recording fit to play: no click at its ends, a loop if it needs one, and the sampler's
// level.
#pragma once

#include <memory>
#include "dsp/sample.hpp"
#include "instruments/instrument.hpp"

namespace crosstown::instruments {

/// A sample and the pitch at which it was made.
struct Zone {
  dsp::Sample sample;
  double root_hertz;
  /// For a stereo sound, whose left side is `sample`.
  std::optional<dsp::Sample> right;
  /// It holds nothing higher than this, in cycles a frame.
  double bandwidth = 0.5;
  /// For a loop that is left when the note is let go: the same sound with no loop, and the loop that it had.
  std::shared_ptr<const Zone> unlooped;
  dsp::Loop loop;
  /// Of its file, before that was converted.
  SampleRate recorded_rate;
};

struct Recording {
  /// One or two, of the same length.
  std::vector<dsp::Signal> channels;
  SampleRate rate;
  double root_hertz = 0;
  std::optional<dsp::Loop> loop;
  /// It is read from its file as it plays.
  bool is_streamed = false;
  /// It holds nothing higher, in cycles a frame.
  double bandwidth = 0.5;

  Frames length() const { return channels.front().length(); }
};

/// Whole cycles of a wave near this pitch, or some seconds of noise. It loops.
Recording recording_of(PlainWave waveform, theory::Pitch pitch, SampleRate rate);

/// Loops all but the start, with a crossfade at the seam.
void add_loop(Recording& recording);
/// Writes out the laps of its loop that run in reverse, so that a voice need only go forward.
void unfold_loop(Recording& recording, LoopDirection direction);
/// Keeps only these frames, and the loop if it lies within them.
void trim(Recording& recording, Frames start, std::optional<Frames> end);
/// A loop must stay a whole number of frames, so a sound that has one goes to a high multiple of its own
/// rate.
void convert_rate(Recording& recording, SampleRate rate, const Assets& assets);
/// The gain that would bring it to the level of the built-in sounds. Throws an Error if it is silent.
double normalising_gain(const Recording& recording);
void amplify(Recording& recording, double gain);
/// With no `cache`, it is held whole.
Zone zone_of(Recording recording, const std::shared_ptr<dsp::PageCache>& cache = {});

}  // namespace crosstown::instruments
