// Compares two audio files, and says so if they differ only in gain, timing or length.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/time.hpp"

namespace crosstown::tools {

struct AudioDifference {
  bool is_same = true;
  /// Set if their rates or channels differ, and then nothing else is.
  std::optional<std::string> format_change;
  SampleRate rate;
  Frames length_a;
  Frames length_b;
  std::optional<Frames> first;
  /// The shorter file counts as silent past its end. Empty if the residual is exactly zero.
  std::optional<double> peak_residual_dbfs;
  std::optional<double> rms_residual_dbfs;
  std::optional<double> loudness_change_lu;
  /// At most one of these is set.
  std::optional<double> only_gain_db;
  /// How much later B is.
  std::optional<Frames> only_offset;
  bool only_length = false;

  std::vector<std::string> lines() const;
};

/// With a tolerance, a residual at or under that many dBFS counts as none.
AudioDifference compare_audio(const std::filesystem::path& a, const std::filesystem::path& b,
                              std::optional<double> tolerance_dbfs, const Warn& warn);

}  // namespace crosstown::tools
