// Measures the bars of a piece, and how firmly its notes mark their pulses.
#pragma once

#include <vector>

#include "batch/measures.hpp"

namespace crosstown::batch {

class MetreMeasures {
 public:
  void play(const score::Cue& cue);
  void fill(Measures& measures) const;

 private:
  void reach(BeatTicks now);
  void change(const Meter& meter, BeatTicks now);
  bool is_on_pulse(BeatTicks onset) const;

  /// Of the present metre, and then the end of its bar.
  std::vector<BeatTicks> pulses_ = Meter{}.pulses();
  double unevenness_ = 0;
  BeatTicks first_bar_line_;
  BeatTicks reached_;
  Mean bar_length_;
  Mean uneven_pulses_;
  Mean on_pulse_;
};

}  // namespace crosstown::batch
