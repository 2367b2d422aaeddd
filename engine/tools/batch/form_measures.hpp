// Measures how often a piece changes its section, and its players.
#pragma once

#include <set>
#include <string>

#include "batch/measures.hpp"

namespace crosstown::batch {

class FormMeasures {
 public:
  void play(const score::Cue& cue);
  void fill(Measures& measures) const;

 private:
  static constexpr BeatTicks passage_length = one_beat * 16;

  void end_passage();

  double section_changes_ = 0;
  BeatTicks passage_end_ = passage_length;
  /// The layers that have started a note in this passage, and in the one before.
  std::set<std::string> playing_;
  std::optional<std::set<std::string>> played_;
  Mean turnover_;
};

}  // namespace crosstown::batch
