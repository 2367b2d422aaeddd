// Measures how the lines of a piece move, and how much they repeat themselves.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <string>
#include <utility>

#include "batch/measures.hpp"

namespace crosstown::batch {

class MelodyMeasures {
 public:
  void play(const score::Cue& cue);
  void fill(Measures& measures) const;

 private:
  struct Tone {
    BeatTicks onset;
    theory::Pitch pitch = 0;
  };

  /// From one tone to the next: the interval, and the time in twelfths of a beat.
  using Move = std::pair<theory::Semitones, std::int64_t>;
  using Motif = std::array<Move, 4>;

  /// The top notes of one layer, or of one of its colour groups.
  struct Line {
    std::optional<Tone> last;
    /// It waits, since a higher note of the same chord may yet come.
    std::optional<Tone> top;
    Motif motif{};
    /// Only the latest are kept.
    std::deque<Motif> heard;
    std::size_t moves = 0;
    Mean step;
    Mean recurrence;

    void add(Tone tone);
    void settle();
  };

  using Lines = std::map<std::pair<std::string, GroupId>, Line>;

  Mean phrase_share_;
  Lines phrases_;
  /// They stand for the melody in a piece that has no phrases.
  Lines figures_;
};

}  // namespace crosstown::batch
