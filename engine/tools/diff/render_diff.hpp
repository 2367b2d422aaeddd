// Compares two renders: their notes if both have timing logs, and their audio if both have that.
#pragma once

#include "core/error.hpp"
#include "diff/audio_diff.hpp"
#include "diff/comparison.hpp"

namespace crosstown::tools {

struct RenderDifference {
  std::optional<Comparison> notes;
  std::optional<AudioDifference> audio;

  bool is_same() const { return !(notes && notes->first()) && (!audio || audio->is_same); }
  std::vector<std::string> lines() const;
  std::string json() const;
};

/// Each is named by its audio or its timing log.
RenderDifference compare_renders(const std::filesystem::path& a, const std::filesystem::path& b,
                                 std::optional<double> tolerance_dbfs, const Warn& warn);

}  // namespace crosstown::tools
