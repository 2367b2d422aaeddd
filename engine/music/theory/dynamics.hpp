// The dynamics of a phrase that has hairpins, as a factor on its velocity at each place.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/time.hpp"

namespace crosstown::theory {

/// Empty unless the word is one of ppp to fff.
std::optional<double> dynamic_named(std::string_view word);

class Dynamics {
 public:
  // Its marks, in order.
  void mark(BeatTicks at, double level);
  /// 1 for a crescendo, and -1 for a diminuendo. Throws an Error if it ends one that has no length.
  void hairpin(BeatTicks at, int direction);
  void finish(BeatTicks end);
  void move_by(BeatTicks time);

  bool has_hairpins() const { return has_hairpins_; }
  double at(BeatTicks place) const;
  double loudest() const { return loudest_; }
  double loudest(BeatTicks from, BeatTicks to) const;

  void keep(auto& state) { state("points has_hairpins loudest", points_, has_hairpins_, loudest_); }

 private:
  /// Straight lines join them, and two at one place make a step.
  struct Point {
    BeatTicks at;
    double level;

    void keep(auto& state) { state("at level", at, level); }
  };

  /// Brings the line up to a place, where a hairpin that is open arrives at `goal` if that lies its way.
  void arrive(BeatTicks at, std::optional<double> goal);
  std::vector<Point>::const_iterator after(BeatTicks place) const;

  std::vector<Point> points_{{{}, 1}};
  int direction_ = 0;
  bool has_hairpins_ = false;
  double loudest_ = 0;
};

}  // namespace crosstown::theory
