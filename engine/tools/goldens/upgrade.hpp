// What a difference means when the golden was accepted with another release.
#pragma once

#include <optional>
#include <string>

#include "diff/comparison.hpp"

namespace crosstown::tools {

struct LevelChange {
  static constexpr double silence = -70;

  std::int64_t bar = 1;
  /// In decibels.
  double was = silence;
  double now = silence;
};

/// How two accounts differ to a listener, who hears neither a note's spelling nor a file's hash.
struct HeardChange {
  /// Of every aspect but the audio.
  Comparison notes;
  /// The largest in any bar of the mix. Empty if neither has any audio.
  std::optional<LevelChange> level;

  bool keeps_the_notes() const { return !notes.first(); }
  /// Such as "the notes are the same; the largest change of level is +0.02 dB, in bar 9".
  std::string text() const;
};

HeardChange heard_change(const Account& was, const Account& now);

}  // namespace crosstown::tools
