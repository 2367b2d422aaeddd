// Maths that gives the same bits on every CPU and compiler, which the C library's does not.
// The transcendental functions take tens of nanoseconds: call them once a note, not once a sample.
#pragma once

#include <algorithm>
#include <numbers>

namespace crosstown::maths {

inline constexpr double two_pi = 2 * std::numbers::pi;

double sin(double radians);
double cos(double radians);
double exp(double power);
double exp2(double power);
double log2(double value);
double pow(double base, double power);

inline double cents_to_ratio(double cents) { return exp2(cents / 1200); }
inline double decibels_to_gain(double decibels) { return exp(decibels * std::numbers::ln10 / 20); }
inline double gain_to_decibels(double gain) {
  return 20 * log2(gain) * std::numbers::ln2 / std::numbers::ln10;
}
inline double pitch_to_hertz(double midi_pitch) { return 440 * exp2((midi_pitch - 69) / 12); }

/// `std::lerp` takes different paths in different libraries.
constexpr double blend(double from, double to, double amount) { return from + (to - from) * amount; }

/// How far `value` has come from `from` to `to`, held between 0 and 1.
constexpr double progress(double value, double from, double to) {
  if (value >= to) return 1;
  return value <= from ? 0 : (value - from) / (to - from);
}

/// An S-curve from 0 to 1, flat at both ends.
template <class Real>
constexpr Real ease(Real amount) {
  return amount * amount * (3 - 2 * amount);
}

}  // namespace crosstown::maths
