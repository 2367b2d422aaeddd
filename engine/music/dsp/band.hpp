// One band of a filter or an equaliser, for one channel. It may be retuned between any two calls.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/time.hpp"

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

  bool is_flat() const { return response == Response::none || (response >= Response::bell && decibels == 0); }
  friend bool operator==(const BandDesign&, const BandDesign&) = default;
};

class Band {
 public:
  /// It costs nothing if the design is the same as the last.
  void tune(const BandDesign& design, SampleRate rate);
  void process(std::span<float> audio);
  bool is_ringing() const { return stages_[0].band != 0 || stages_[0].low != 0; }

 private:
  /// Of a state-variable filter, whose two integrators are trapezoidal.
  struct State {
    double band = 0;
    double low = 0;
  };

  void run_one_pole(std::span<float> audio);
  void run_two_poles(std::span<float> audio, double damping, State& state) const;

  BandDesign design_;
  double warp_ = 0;
  double damping_ = 0;
  /// How much of the input, of the band-pass times the damping, and of the low-pass it gives out.
  std::array<double, 3> mix_{};
  std::array<State, 3> stages_{};
};

}  // namespace crosstown::dsp
