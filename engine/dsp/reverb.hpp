// A gentle stereo room: four all-passes smear the input, and eight delays feed each other through a Hadamard
// matrix.
#pragma once

#include <array>

#include "dsp/bus.hpp"
#include "dsp/delay_line.hpp"

namespace crosstown::dsp {

class Reverb {
 public:
  static constexpr int diffusers = 4;
  static constexpr int lines = 8;

  /// `decay` is the time to fall by 60 dB. Highs go sooner.
  Reverb(Micros decay, SampleRate rate);

  /// Adds one period to `output`.
  void process(Stereo input, Stereo output);

  struct Taps {
    std::array<DelayLine::Taps, diffusers> diffuser;
    std::array<DelayLine::Taps, lines> line;
    std::array<float, lines> gain;
  };

 private:
  std::vector<DelayLine> diffusers_;
  std::vector<DelayLine> lines_;
  Taps taps_{};
};

}  // namespace crosstown::dsp
