// Finds the samples for a note, and builds each the first time that it is needed. Not for the audio thread.
#pragma once

#include <map>

#include "dsp/sample.hpp"
#include "instruments/recording.hpp"
#include "score/cue.hpp"

namespace crosstown::synth {

using instruments::Sound;
using instruments::Zone;

/// What one voice plays.
struct Source {
  /// Valid for as long as the palette.
  const dsp::Sample* sample;
  /// The speed that gives the note's pitch, before its cents.
  double speed;
  /// Its gain on each side, before the note's own.
  double left = 1;
  double right = 1;
  dsp::Stride stride = dsp::Stride::every_frame;
};

class Palette {
 public:
  /// The one whose root is nearest.
  const Zone& zone_for(Sound sound, std::optional<theory::Pitch> pitch);
  /// One, or two for a stereo sound, with nothing in them that would alias at the note's speed.
  std::vector<Source> sources_for(const score::Note& note, SampleRate rate);

  /// Reads its files now, and not at its first note.
  void load(Sound sound, const Warn& warn);
  /// Puts `zone` in place of the built-in sound, beside any others given for it. Call it before any note.
  void replace(Sound sound, Zone zone);
  /// How many samples have been synthesised so far.
  std::size_t built() const { return built_.size(); }

 private:
  const dsp::Sample& fit_for_speed(const dsp::Sample& sample, double bandwidth, double speed);

  std::map<std::pair<Sound, theory::Pitch>, Zone> built_;
  /// The maps are never iterated, since the order of addresses differs from run to run.
  std::map<Sound, std::vector<Zone>> recorded_;
  std::map<std::pair<const dsp::Sample*, int>, dsp::Sample> band_limited_;
};

}  // namespace crosstown::synth
