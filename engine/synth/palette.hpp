// Finds the sample for a note, and builds it the first time that it is needed. Not for the audio thread.
#pragma once

#include <map>

#include "dsp/sample.hpp"
#include "score/note.hpp"

namespace crosstown::synth {

/// A sample and the pitch at which it was made.
struct Zone {
  dsp::Sample sample;
  double root_hertz;
};

class Palette {
 public:
  /// The zone stays valid for as long as the palette.
  const Zone& zone_for(score::Sound sound, std::optional<theory::Pitch> pitch);

  /// Plays `zone` for every note of `sound`. Call it before any such note.
  void replace(score::Sound sound, Zone zone);

 private:
  std::map<std::pair<score::Sound, theory::Pitch>, Zone> built_;
  std::map<score::Sound, Zone> replaced_;
};

}  // namespace crosstown::synth
