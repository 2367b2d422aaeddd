// An echo that bounces from left to right, a little duller each time.
#pragma once

#include "dsp/bus.hpp"
#include "dsp/delay_line.hpp"

namespace crosstown::dsp {

class Echo {
 public:
  Echo(Frames delay, float feedback) : left_(delay), right_(delay), feedback_(feedback) {}

  /// Writes one period of repeats to `output`. The input is taken at a gain that moves between the two given.
  void process(Stereo input, float gain_from, float gain_to, Stereo output);

 private:
  DelayLine left_;
  DelayLine right_;
  float feedback_;
};

}  // namespace crosstown::dsp
