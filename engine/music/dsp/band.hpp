// One band of a filter or an equaliser.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numbers>

#include "core/time.hpp"
#include "dsp/bus.hpp"

namespace crosstown::dsp {

enum class Response : std::uint8_t {
  none,
  low_pass,
  high_pass,
  band_pass,
  notch,
  all_pass,
  bell,
  low_shelf,
  high_shelf
};

struct BandDesign {
  Response response = Response::none;
  /// 1, 2, 4 or 6. Only a low-pass, a high-pass and an all-pass can have just one.
  std::uint8_t poles = 2;
  float hertz = 1000;
  /// Its Q. The default gives a flat pass band.
  float resonance = 0.70710678F;
  /// Of a bell or a shelf.
  float decibels = 0;

  int stages() const { return response == Response::none ? 0 : (poles + 1) / 2; }
  bool is_flat() const { return response == Response::none || (response >= Response::bell && decibels == 0); }
  friend bool operator==(const BandDesign&, const BandDesign&) = default;
};

/// One stage of a state-variable filter, whose two integrators are trapezoidal. The default passes all.
struct StageTuning {
  /// Its warped frequency is the tangent of this angle, times the stretch.
  double angle = 0;
  double damping = 0;
  /// How much of its input, of its band-pass and of its low-pass it gives out.
  std::array<double, 3> mix{1, 0, 0};
  double stretch = 1;
};

inline double angle_of(double hertz, double seconds_a_frame) {
  return std::numbers::pi * std::min(0.49, hertz * seconds_a_frame);
}

/// Only the first stage rings, or a steep filter would ring several times as loud.
StageTuning tuning_of(const BandDesign& design, int stage, SampleRate rate);

/// One stage, for both sides. It may be retuned between any two calls.
class Band {
 public:
  /// It costs nothing if the design is the same as the last.
  void tune(const BandDesign& design, SampleRate rate);
  /// Any even number of frames. For mono, both sides may be the same.
  void process(Stereo audio, int frames);
  bool is_ringing() const { return band_[0] != 0 || band_[1] != 0 || low_[0] != 0 || low_[1] != 0; }

 private:
  /// What a unit of each of the two states, and of each of two frames of input, leads to.
  using Weights = std::array<double, 4>;

  BandDesign design_;
  Weights to_first_{};
  Weights to_second_{};
  Weights to_band_{};
  Weights to_low_{};
  std::array<double, 2> band_{};
  std::array<double, 2> low_{};
};

}  // namespace crosstown::dsp
