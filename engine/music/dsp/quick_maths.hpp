// Functions that are quick enough to call for each voice in each control period. They use only the four
// operations, so they give the same bits everywhere.
#pragma once

#include <bit>
#include <cstdint>
#include <numbers>

namespace crosstown::dsp {

inline constexpr double octaves_a_decibel = std::numbers::ln10 / std::numbers::ln2 / 20;

/// Within one part in 10^8, for powers from -1000 to 1000. It is exact for whole ones.
inline double quick_exp2(double power) {
  constexpr double rounding = 0x1.8p52;
  const double shifted = power + rounding;
  const double x = (power - (shifted - rounding)) * std::numbers::ln2;
  const double square = x * x;
  const double low = (1 + x) + square * (1.0 / 2 + x * (1.0 / 6));
  const double high = (1.0 / 24 + x * (1.0 / 120)) + square * (1.0 / 720 + x * (1.0 / 5040));
  return (low + square * square * high) *
         std::bit_cast<double>((std::bit_cast<std::uint64_t>(shifted) + 1023) << 52);
}

/// Within 10^-7, for values from 10^-300 up.
inline double quick_log2(double value) {
  const auto whole =
      static_cast<std::int64_t>(std::bit_cast<std::uint64_t>(value * std::numbers::sqrt2) >> 52) - 1023;
  const double rest =
      std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) - (static_cast<std::uint64_t>(whole) << 52));
  const double x = (rest - 1) / (rest + 1);
  const double square = x * x;
  return static_cast<double>(whole) +
         2 / std::numbers::ln2 * x * (1 + square * (1.0 / 3 + square * (1.0 / 5 + square * (1.0 / 7))));
}

/// A tangent is the ratio of its sides, for angles up to a right one. It is Lambert's continued fraction, to
/// seven terms.
struct RightTriangle {
  RightTriangle(double angle, double square)
      : opposite(angle * (135'135 - square * (17'325 - square * (378 - square)))),
        adjacent(135'135 - square * (62'370 - square * (3150 - square * 28))) {}

  double opposite;
  double adjacent;
};

/// Within one part in 10^6, up to 0.49 of pi.
inline double quick_tan(double angle) {
  const RightTriangle sides(angle, angle * angle);
  return sides.opposite / sides.adjacent;
}

/// Within 10^-7, from -pi to pi.
inline double quick_sin(double angle) {
  const RightTriangle half(angle / 2, angle * angle / 4);
  return 2 * half.opposite * half.adjacent / (half.opposite * half.opposite + half.adjacent * half.adjacent);
}

}  // namespace crosstown::dsp
