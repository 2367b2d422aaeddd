// Finds the gain that brings a render to a loudness, by rendering it unheard.
#pragma once

#include <functional>
#include <optional>

#include "core/error.hpp"

namespace crosstown::tools {

struct Level {
  /// Empty if all of it is under the meter's gate of -70 LUFS.
  std::optional<double> lufs;
  float peak = 0;
};

/// In decibels, rounded to a hundredth, since the meter's last digits depend on the CPU. `level_at` renders
/// with a gain in decibels.
double gain_for_loudness(double lufs, const std::function<Level(double)>& level_at, const Warn& warn);

}  // namespace crosstown::tools
