// A short text that holds all that a run depends on but the song itself, and the score that it claims.
#pragma once

#include "radar/run.hpp"

namespace crosstown::radar {

/// Of what is heard, so a song keeps it when its file is renamed or wrapped.
std::uint32_t fingerprint(const midi::Song& song);

/// A person's run is its chart's key, the score, and the milliseconds from each shot to the next, joined by
/// dots.
struct RunKey {
  static constexpr std::size_t most_shots = 20'000;

  std::uint32_t song = 0;
  Attempt attempt;
  std::int64_t score = 0;
  /// Names, and labels that make no sound, are not kept.
  std::vector<Track> tracks;

  static RunKey of(const Chart& chart, const Run& run) {
    return {fingerprint(chart.song), run.attempt, run.score, chart.tracks};
  }
  /// Throws an Error for a key that is mistyped or cut short.
  static RunKey parse(std::string_view text);
  std::string text() const;
};

}  // namespace crosstown::radar
